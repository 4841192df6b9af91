// RUN: %check --option cuda.StrictMode=true
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)

__global__ void kernel() {}

void use(void *p) {
  (void)cudaFree(p);   // finds: unchecked-call is discarded
  cudaMemset(p, 0, 4); // finds: unchecked-call
  CHECK(cudaGetLastError());
  kernel<<<1, 1>>>(); // finds: unchecked-launch
  CHECK(cudaDeviceSynchronize()); // note: this CUDA call comes before the test
  CHECK(cudaGetLastError());
}

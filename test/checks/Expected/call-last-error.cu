// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <cuda.h>
#include "cuda_tidy_checks.h"

__global__ void kernel() {}

void covered(void *p, cudaStream_t stream) {
  cudaMemset(p, 0, 4);
  cudaFree(p);
  CHECK(cudaGetLastError());
  cudaStreamQuery(stream);
  cudaGetLastError();
  kernel<<<1, 1>>>();
  CHECK(cudaGetLastError());
}

void stopTimer();
void coveredPastUnreadCall() {
  cudaDeviceSynchronize();
  stopTimer();
  CHECK(cudaGetLastError());
}

void driverIsNotCovered() {
  CU_OR_EXIT(cuInit(0)); // finds: unchecked-call
  CHECK(cudaGetLastError());
}

void namesAFailure() {
  const char *name;
  if (CUresult status = cuInit(0)) {
    cuGetErrorName(status, &name);
    puts(name);
  }
}

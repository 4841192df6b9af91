// RUN: %check
// RUN: %check -DNDEBUG
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <cassert>

void use(void **p) {
  CHECK(cudaMalloc(p, 4)); // finds: check-in-assert the call is never made
  cudaError_t status = cudaMemset(*p, 0, 4);
  CHECK(status); // finds: check-in-assert a failure goes unnoticed
  cudaError_t both = cudaFree(*p);
  CHECK(both);
  assert(both == cudaSuccess);
}

// RUN: %check --lacks-header
#include <vendor/brings_in_cuda.h>
#include "cuda_tidy_checks.h"

cudaError_t covered(void *p, int n) {
  cudaMemset(p, 0, sizeof(int));
  if (n)
    n = 0;
  return cudaGetLastError();
}

void use(vendor::Tensor &tensor, void *p) {
  CUDA_OR_EXIT(cudaMemset(tensor.data(), 0, 4)); // finds: unchecked-call
  CUDA_OR_EXIT(cudaThreadSynchronize());         // finds: unchecked-call
  cudaError_t status;
  status = cudaFree(tensor.data());
  if (status != cudaSuccess)
    tensor.fail();
}

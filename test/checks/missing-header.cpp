// RUN: %check --lacks-header
#include <vendor/brings_in_cuda.h>

void use(vendor::Tensor &tensor, void *p) {
  cudaMemset(tensor.data(), 0, 4); // finds: unchecked-call
  cudaThreadSynchronize();         // finds: unchecked-call
  cudaError_t status;
  status = cudaFree(tensor.data());
  if (status != cudaSuccess)
    tensor.fail();
}

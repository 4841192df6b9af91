// RUN: %check
#include <cuda.h>
#include <cuda_runtime.h>
#include "cuda_tidy_checks.h"

int allocate(void **p) {
  int status;
  CUDA_OR_EXIT(cudaMalloc(p, 4)); // finds: unchecked-call
  CU_OR_EXIT(cuInit(0));        // finds: unchecked-call
  status = cudaMemset(*p, 0, 4);
  return status;
}

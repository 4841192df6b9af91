// RUN: %check
#include <cuda.h>
#include <cuda_runtime.h>

int allocate(void **p) {
  int status;
  cudaMalloc(p, 4); // finds: unchecked-call
  cuInit(0);        // finds: unchecked-call
  status = cudaMemset(*p, 0, 4);
  return status;
}

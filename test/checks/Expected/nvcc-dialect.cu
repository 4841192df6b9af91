// RUN: %check --extended-lambda
#include <cuda/std/functional>
#include "cuda_tidy_checks.h"

#if __CUDACC__ && __CUDACC_VER_MAJOR__ >= 12
__global__ void kernel(float *p) { __stcs(p, 1.0f); }

void launches(float *p, unsigned x) {
  if (isfinite(max(1.0f, 2.0f))) {
    kernel << <1, 1 >> >(p); // finds: unchecked-launch
    CUDA_OR_EXIT(cudaGetLastError());
  }
  else {
    kernel<<<1, {x, 2, 1}>>>(p); // finds: unchecked-launch
    CUDA_OR_EXIT(cudaGetLastError());
  }
}
#endif

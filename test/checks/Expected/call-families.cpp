// RUN: %check
#include <cuComplex.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>
#include "cuda_tidy_checks.h"

void libraries(CUdeviceptr *p, cublasHandle_t *blas, cuDoubleComplex z) {
  CU_OR_EXIT(cuMemAlloc(p, 4));      // finds: unchecked-call status of 'cuMemAlloc' is
  CUBLAS_OR_EXIT(cublasCreate(blas));    // finds: unchecked-call status of 'cublasCreate' is
  CUSPARSE_OR_EXIT(cusparseDestroy(0));    // finds: unchecked-call
  CUSOLVER_OR_EXIT(cusolverDnDestroy(0));  // finds: unchecked-call
  CUFFT_OR_EXIT(cufftDestroy(0));       // finds: unchecked-call
  CURAND_OR_EXIT(curandGenerateSeeds(0)); // finds: unchecked-call
  NVRTC_OR_EXIT(nvrtcVersion(0, 0));    // finds: unchecked-call
  cuCadd(z, z);
}

// RUN: %check
#include <cuComplex.h>
#include <cublas_v2.h>
#include <cuda.h>
#include <cufft.h>
#include <curand.h>
#include <cusolverDn.h>
#include <cusparse.h>
#include <nvrtc.h>

void libraries(CUdeviceptr *p, cublasHandle_t *blas, cuDoubleComplex z) {
  cuMemAlloc(p, 4);      // finds: unchecked-call status of 'cuMemAlloc' is
  cublasCreate(blas);    // finds: unchecked-call status of 'cublasCreate' is
  cusparseDestroy(0);    // finds: unchecked-call
  cusolverDnDestroy(0);  // finds: unchecked-call
  cufftDestroy(0);       // finds: unchecked-call
  curandGenerateSeeds(0); // finds: unchecked-call
  nvrtcVersion(0, 0);    // finds: unchecked-call
  cuCadd(z, z);
}

// RUN: %check
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime.h>
#include <stdio.h>

int mix(cublasHandle_t *handle) {
  if (cuInit(0) != CUDA_SUCCESS) // finds: status-mismatch 'CUresult' is compared with 'cudaError_t'
    return 1;
  cudaError_t stored = cublasCreate(handle); // finds: status-mismatch is stored as
  if (stored)
    return 1;
  CUresult status = cuInit(0);
  if (status != CUDA_SUCCESS)
    puts(cudaGetErrorString((cudaError_t)status)); // finds: status-mismatch is passed as
  return cuInit(0) != 0;
}

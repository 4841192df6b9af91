// Makes clang see a CUDA file as nvcc does. Nothing here is ever compiled to
// code, so declarations are enough.
#ifndef CUDA_TIDY_NVCC_DIALECT_H
#pragma clang system_header
#include <__clang_cuda_runtime_wrapper.h>
#define CUDA_TIDY_NVCC_DIALECT_H

// CCCL picks its compiler once. It must pick clang, so it goes first.
#if __has_include(<cuda/std/__cccl/compiler.h>)
#include <cuda/std/__cccl/compiler.h>
#endif
#if __has_include(<nv/target>)
#include <nv/target>
#endif

#undef __CUDACC__
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#define __CUDA_API_VER_MAJOR__ __CUDACC_VER_MAJOR__
#define __CUDA_API_VER_MINOR__ __CUDACC_VER_MINOR__

// To clang, an extended lambda is a lambda like any other.
#define __nv_is_extended_device_lambda_closure_type(...) false
#define __nv_is_extended_host_device_lambda_closure_type(...) false
#define __nv_is_extended_device_lambda_with_preserved_return_type(...) false

#include <assert.h>
#include <math.h>
#include <time.h>

// nvcc offers these on the host too.
#define CUDA_TIDY_MIN_MAX(Result, A, B)                                        \
  __host__ Result min(A, B);                                                   \
  __host__ Result max(A, B);
CUDA_TIDY_MIN_MAX(int, int, int)
CUDA_TIDY_MIN_MAX(unsigned, unsigned, unsigned)
CUDA_TIDY_MIN_MAX(unsigned, int, unsigned)
CUDA_TIDY_MIN_MAX(unsigned, unsigned, int)
CUDA_TIDY_MIN_MAX(long, long, long)
CUDA_TIDY_MIN_MAX(unsigned long, unsigned long, unsigned long)
CUDA_TIDY_MIN_MAX(unsigned long, long, unsigned long)
CUDA_TIDY_MIN_MAX(unsigned long, unsigned long, long)
CUDA_TIDY_MIN_MAX(long long, long long, long long)
CUDA_TIDY_MIN_MAX(unsigned long long, unsigned long long, unsigned long long)
CUDA_TIDY_MIN_MAX(unsigned long long, long long, unsigned long long)
CUDA_TIDY_MIN_MAX(unsigned long long, unsigned long long, long long)
CUDA_TIDY_MIN_MAX(float, float, float)
CUDA_TIDY_MIN_MAX(double, double, double)
CUDA_TIDY_MIN_MAX(double, float, double)
CUDA_TIDY_MIN_MAX(double, double, float)
#undef CUDA_TIDY_MIN_MAX

#define CUDA_TIDY_HOST_MATH(name)                                              \
  __host__ double name(double);                                                \
  __host__ float name##f(float);
CUDA_TIDY_HOST_MATH(rsqrt)
CUDA_TIDY_HOST_MATH(rcbrt)
CUDA_TIDY_HOST_MATH(sinpi)
CUDA_TIDY_HOST_MATH(cospi)
CUDA_TIDY_HOST_MATH(erfinv)
CUDA_TIDY_HOST_MATH(erfcinv)
CUDA_TIDY_HOST_MATH(normcdf)
CUDA_TIDY_HOST_MATH(normcdfinv)
#undef CUDA_TIDY_HOST_MATH

// Loads and stores with a cache hint.
template <class T> __device__ T __ldca(const T *);
template <class T> __device__ T __ldcg(const T *);
template <class T> __device__ T __ldcs(const T *);
template <class T> __device__ T __ldcv(const T *);
template <class T> __device__ T __ldlu(const T *);
template <class T, class V> __device__ void __stcg(T *, V);
template <class T, class V> __device__ void __stcs(T *, V);
template <class T, class V> __device__ void __stwb(T *, V);
template <class T, class V> __device__ void __stwt(T *, V);

#endif

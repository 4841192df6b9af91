// RUN: %check -rdc=true
#include <cstdio>
#include <cstdlib>
#include "cuda_tidy_checks.h"
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)

inline void __testLastError(const char *what) {
  if (cudaGetLastError() != cudaSuccess) {
    puts(what);
    exit(1);
  }
}
#define testLastError(what) __testLastError(what)

__global__ void child() {}
__global__ void parent() {
  child<<<1, 1>>>(); // finds: unchecked-launch
  DEVICE_OR_WARN(cudaGetLastError());
}
void host() {
  parent<<<1, 1>>>();
  testLastError("parent");
}

// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <stdexcept>
#include <thrust/device_ptr.h>
#include <thrust/reduce.h>

__global__ void kernel() {}

void bare(bool on) {
  if (on) {
    kernel<<<1, 1>>>(); // finds: unchecked-launch launch of 'kernel' is not checked, so
    CHECK(cudaGetLastError());
  }
}
void syncOnly() {
  kernel<<<1, 1>>>(); // finds: unchecked-launch 'cudaDeviceSynchronize' succeeds even if
  CHECK(cudaGetLastError());
  CHECK(cudaDeviceSynchronize());
}
void somePaths(bool early) {
  kernel<<<1, 1>>>(); // finds: unchecked-launch is not checked on every path
  CHECK(cudaGetLastError());
  if (early)
    return; // note: this path leaves without testing it
  CHECK(cudaGetLastError());
}
void afterThrust(int *p) {
  kernel<<<1, 1>>>(); // finds: unchecked-launch
  CHECK(cudaGetLastError());
  thrust::reduce(thrust::device_pointer_cast(p), thrust::device_pointer_cast(p + 4)); // note: Thrust and CUB reset
  CHECK(cudaGetLastError());
}

void afterBranches(int n) {
  switch (n) {
  case 0:
    kernel<<<1, 1>>>();
    break;
  default:
    for (int i = 0; i < n; ++i)
      kernel<<<2, 1>>>();
  }
  CHECK(cudaPeekAtLastError());
}
void sameCondition(const bool on) {
  if (on)
    kernel<<<1, 1>>>();
  if (on)
    CHECK(cudaGetLastError());
}
void secondLoopOverDevices(int devices) {
  for (int i = 0; i < devices; ++i)
    kernel<<<1, 1>>>();
  for (int i = 0; i < devices; ++i)
    CHECK(cudaGetLastError());
}
void throwsInstead(bool bad) {
  kernel<<<1, 1>>>();
  if (bad)
    throw std::runtime_error("bad");
  CHECK(cudaGetLastError());
}
cudaError_t returned() {
  kernel<<<1, 1>>>();
  return cudaGetLastError();
}

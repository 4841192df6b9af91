// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)

__global__ void kernel() {}

void readTwice() {
  kernel<<<1, 1>>>();
  if (cudaGetLastError() != cudaSuccess)          // note: reset here
    puts(cudaGetErrorString(cudaGetLastError())); // finds: lost-error always returns success here
}
void peekFirst() {
  kernel<<<1, 1>>>();
  if (cudaPeekAtLastError() != cudaSuccess)
    puts(cudaGetErrorString(cudaGetLastError()));
}
void thrownAway() {
  kernel<<<1, 1>>>(); // finds: unchecked-launch
  cudaGetLastError(); // finds: lost-error throws away the error of a launch
}

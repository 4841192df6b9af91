// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <cub/cub.cuh>

inline cudaError_t forward(cudaError_t status) { return status; } // note: does not test its argument
inline cudaError_t report(cudaError_t status) {
  if (status != cudaSuccess)
    puts(cudaGetErrorString(status));
  return status;
}
void outOfSight(cudaError_t);
cudaError_t release(void *p) { return cudaFree(p); }

void use(int *p, size_t bytes) {
  forward(cudaFree(p)); // finds: unchecked-call
  report(cudaFree(p));
  outOfSight(cudaFree(p));
  release(p); // finds: unchecked-call status of 'release'
  cub::DeviceReduce::Sum(p, bytes, p, p, 4); // finds: unchecked-call status of 'Sum'
}

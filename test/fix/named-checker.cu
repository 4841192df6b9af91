// RUN: %check --option 'cuda.FixWith=runtime=expect({call}, {name}); launch=AFTER_LAUNCH'
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
void expect(cudaError_t, const char *);
#define AFTER_LAUNCH() expect(cudaGetLastError(), "launch")
__global__ void kernel() {}

void use(void *p, int blocks) {
  CHECK(cudaFree(p));
  cudaMemset(p, 0, 4);     // finds: unchecked-call
  kernel<<<blocks, 1>>>(); // finds: unchecked-launch note: fails if its grid is empty
}

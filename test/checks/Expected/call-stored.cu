// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)

void lost(void **p, bool early) {
  cudaError_t unread = cudaMalloc(p, 4); // finds: unchecked-call is stored in 'unread' and never tested
  CHECK(unread);
  cudaError_t status = cudaMalloc(p, 4); // finds: unchecked-call is overwritten in 'status'
  CHECK(status);
  status = cudaMemset(*p, 0, 4);         // note: overwritten here
  CHECK(status);
  status = cudaMalloc(p, 8); // finds: unchecked-call not tested on every path
  if (early)
    return; // note: this path leaves without testing it
  CHECK(status);
}

cudaError_t chain(void **p) {
  cudaError_t status = cudaMalloc(p, 4);
  if (status == cudaSuccess)
    status = cudaMemset(*p, 0, 4);
  return status;
}

bool accumulate(void *a, void *b) {
  int failed = cudaFree(a);
  failed |= cudaFree(b);
  return failed;
}

bool compareWithEachOther(void *a, void *b) {
  cudaError_t first = cudaFree(a), second = cudaFree(b), third = cudaFree(0);
  if (first != cudaSuccess || second != first || third != first)
    return false;
  return true;
}

struct Keeper {
  void release(void *p) { last = cudaFree(p); }
  cudaError_t last;
};

// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <tuple>
#include "cuda_tidy_checks.h"

void dropped(void *p, int n) {
  CHECK(cudaFree(p)); // finds: unchecked-call status of 'cudaFree' is dropped
  if (n)
    CHECK(cudaFree(p)); // finds: unchecked-call
  else
    CHECK((cudaFree(p))); // finds: unchecked-call
  for (STATUS_OR_EXIT(cudaFree(p)); n; --n) { // finds: unchecked-call
  }
  for (; n; STATUS_OR_EXIT(cudaFree(p))) // finds: unchecked-call
    --n;
  while (n--)
    CHECK(cudaFree(p)); // finds: unchecked-call
  switch (n) {
  case 1:
    CHECK(cudaFree(p)); // finds: unchecked-call
  }
  STATUS_OR_EXIT(cudaFree(p)), ++n;          // finds: unchecked-call
  n ? (cudaError_t)STATUS_OR_EXIT(cudaFree(p))            // finds: unchecked-call
    : (cudaError_t)STATUS_OR_EXIT(cudaDeviceReset());     // finds: unchecked-call
  n && (cudaError_t)STATUS_OR_EXIT(cudaFree(p));          // finds: unchecked-call
  [&] { CHECK(cudaFree(p)); }();    // finds: unchecked-call
  cudaError_t (*release)(void *) = cudaFree;
  CHECK(release(p)); // finds: unchecked-call
last:
  CHECK(cudaFree(p)); // finds: unchecked-call
}

cudaError_t deliberate(void *p) {
  (void)cudaFree(p);
  static_cast<void>(cudaFree(p));
  std::ignore = cudaFree(p);
  cudaCreateChannelDesc<float>();
  cudaFree(p); // NOLINT(cuda-unchecked-call)
  // NOLINTNEXTLINE
  cudaFree(p);
  return cudaFree(p);
}

struct Label { Label(const char *); ~Label(); };
template <class T> void besideTemporary(void *p) {
  T value(Label("made and destroyed"), 1);
  CHECK(cudaFree(p)); // finds: unchecked-call
}

// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <tuple>

void dropped(void *p, int n) {
  cudaFree(p); // finds: unchecked-call status of 'cudaFree' is dropped
  if (n)
    cudaFree(p); // finds: unchecked-call
  else
    (cudaFree(p)); // finds: unchecked-call
  for (cudaFree(p); n; --n) { // finds: unchecked-call
  }
  for (; n; cudaFree(p)) // finds: unchecked-call
    --n;
  while (n--)
    cudaFree(p); // finds: unchecked-call
  switch (n) {
  case 1:
    cudaFree(p); // finds: unchecked-call
  }
  cudaFree(p), ++n;          // finds: unchecked-call
  n ? cudaFree(p)            // finds: unchecked-call
    : cudaDeviceReset();     // finds: unchecked-call
  n && cudaFree(p);          // finds: unchecked-call
  [&] { cudaFree(p); }();    // finds: unchecked-call
  cudaError_t (*release)(void *) = cudaFree;
  release(p); // finds: unchecked-call
last:
  cudaFree(p); // finds: unchecked-call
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
  cudaFree(p); // finds: unchecked-call
}

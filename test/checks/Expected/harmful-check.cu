// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <stdexcept>
#include "cuda_tidy_checks.h"

#define THROW(call) do { if ((call) != cudaSuccess) throw std::runtime_error(#call); } while (0)

struct Buffer {
  ~Buffer() {
    CUDA_OR_WARN(cudaFree(data)); // finds: harmful-check out of a destructor
    try {
      THROW(cudaFree(data));
    } catch (...) {
    }
  }
  void reset() noexcept {
    CHECK(cudaMemset(data, 0, 4)); // finds: harmful-check out of a noexcept function
  }
  void *data;
};

void poll(cudaEvent_t event) {
  CHECK(cudaEventQuery(event)); // finds: harmful-check takes "not ready" for a failure
  while (cudaEventQuery(event) == cudaErrorNotReady) {
  }
}

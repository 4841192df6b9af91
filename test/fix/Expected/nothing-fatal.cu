// RUN: %check
#include <cstdlib>
#include <stdexcept>
#include "cuda_tidy_checks.h"
#define THROW(call) do { if ((call) != cudaSuccess) throw std::runtime_error(#call); } while (0)

void *buffer;
struct Owner {
  ~Owner() { CUDA_OR_WARN(cudaFree(buffer)); } // finds: unchecked-call
};
void atEnd() { CUDA_OR_WARN(cudaFree(buffer)); } // finds: unchecked-call
extern "C" void fromC() { CUDA_OR_EXIT(cudaMemset(buffer, 0, 4)); } // finds: unchecked-call

int main() {
  atexit(atEnd);
  int count = 0;
  CUDA_OR_WARN(cudaGetDeviceCount(&count));       // finds: unchecked-call
  CUDA_OR_WARN(cudaDeviceEnablePeerAccess(1, 0)); // finds: unchecked-call
  THROW(cudaMalloc(&buffer, count));       // finds: unchecked-call
}

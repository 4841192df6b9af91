// RUN: %check
#include <cstdlib>
#include <stdexcept>
#define THROW(call) do { if ((call) != cudaSuccess) throw std::runtime_error(#call); } while (0)

void *buffer;
struct Owner {
  ~Owner() { cudaFree(buffer); } // finds: unchecked-call
};
void atEnd() { cudaFree(buffer); } // finds: unchecked-call
extern "C" void fromC() { cudaMemset(buffer, 0, 4); } // finds: unchecked-call

int main() {
  atexit(atEnd);
  int count = 0;
  cudaGetDeviceCount(&count);       // finds: unchecked-call
  cudaDeviceEnablePeerAccess(1, 0); // finds: unchecked-call
  cudaMalloc(&buffer, count);       // finds: unchecked-call
}

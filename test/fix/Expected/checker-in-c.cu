// RUN: %check
extern "C" void check_error(cudaError_t status);
__global__ void kernel() {}

extern "C" void launch() {
  kernel<<<1, 1>>>(); // finds: unchecked-launch
  check_error(cudaGetLastError());
}

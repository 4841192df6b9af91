// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)

template <class T> __global__ void kernel(T) {}
#define LAUNCH_CHECKED(...) do { __VA_ARGS__; CHECK(cudaGetLastError()); } while (0)
#define BY_TYPE(f, ...) do { if (wide) { f<double> __VA_ARGS__; } else { f<float> __VA_ARGS__; } } while (0)
#define EACH_DEVICE(...) do { for (int d = 0; d < 2; ++d) { __VA_ARGS__; } } while (0)

void wrapped() { LAUNCH_CHECKED(kernel<<<1, 1>>>(1)); }
void split(bool wide) {
  BY_TYPE(kernel, <<<1, 1>>>(1)); // finds: unchecked-launch
  CHECK(cudaGetLastError());
}
void nested(bool wide) {
  EACH_DEVICE(
    BY_TYPE(kernel, <<<1, 1>>>(1)); // finds: unchecked-launch
  );
  CHECK(cudaGetLastError());
}

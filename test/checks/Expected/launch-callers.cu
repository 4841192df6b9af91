// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)

__global__ void kernel() {}
static void testLastError() { CHECK(cudaGetLastError()); }
static void checkLaunch() { puts("only a name"); }

void helpers() {
  kernel<<<1, 1>>>();
  testLastError();
  kernel<<<1, 1>>>(); // finds: unchecked-launch
  testLastError();
  checkLaunch();
}

static void allCallersTest() { kernel<<<1, 1>>>(); }
static void oneCallerForgets() { kernel<<<1, 1>>>(); testLastError(); } // finds: unchecked-launch
static void throughPointer(const int, float *__restrict__) { kernel<<<1, 1>>>(); }
static void timed() { kernel<<<1, 1>>>(); }

template <int N> void launchTemplate() { kernel<<<N, 1>>>(); testLastError(); } // finds: unchecked-launch

void careful(void (*launcher)(int, float *), int rounds) {
  allCallersTest();
  oneCallerForgets();
  launcher(1, nullptr);
  for (int i = 0; i < rounds; ++i)
    testLastError();
}

void benchmark(int sizes) {
  while (sizes--) {
    timed();
    testLastError();
    timed();
  }
}

static void timeOnce() {
  timed();
  testLastError();
}
void warmUp(int sizes) {
  timed();
  while (sizes--)
    if (sizes % 2)
      timeOnce();
}

int main() {
  careful(throughPointer, 3);
  oneCallerForgets(); // note: 'main' does not test it after this call either
  launchTemplate<1>();
  launchTemplate<2>();
}

// RUN: %check
// RUN: %check -DNDEBUG
#include <cstdlib>

#ifdef NDEBUG
#define DROPS_CHECK(call) (call) // finds: unsafe-macro checks nothing in this configuration
#define DROPS_CALL(call)         // finds: unsafe-macro the call is never made
#define AFTER_LAUNCH() do { if (cudaGetLastError() != cudaSuccess) exit(1); } while (0)
#else
#define DROPS_CHECK(call) do { if ((call) != cudaSuccess) exit(1); } while (0) // note: this definition does check
#define DROPS_CALL(call) do { if ((call) != cudaSuccess) exit(1); } while (0)
#define AFTER_LAUNCH() do { if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess) exit(1); } while (0)
#endif

__global__ void kernel() {}
void use(void *p) {
  DROPS_CHECK(cudaFree(p));
  DROPS_CALL(cudaFree(p));
  kernel<<<1, 1>>>();
  AFTER_LAUNCH();
}

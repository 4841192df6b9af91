// RUN: %check
#include <cstdio>
#include <cstdlib>

// finds below: unsafe-macro evaluates its argument more than once
#define TWICE(call) do { if ((call) != cudaSuccess) puts(cudaGetErrorString(call)); } while (0)
// finds below: unsafe-macro declares 'err', which hides
#define CAPTURES(call) do { cudaError_t err = (call); if (err != cudaSuccess) exit(1); } while (0)
// finds below: unsafe-macro never tests its argument
#define CUDA_CHECK_NOTHING(call) do { cudaError_t ignored = (call); } while (0)
#define QUOTES(call) do { if ((call) != cudaSuccess) puts(#call); } while (0)
#define JUMPS(call, label) do { if ((call) != cudaSuccess) goto label; } while (0)

#define IN_LOOP_HEAD(call) for (cudaError_t failed = (call); failed;) exit(1)

void use(void *p) {
  TWICE(cudaFree(p));
  cudaError_t err = cudaFree(p);
  CAPTURES(err); // note: this 'err' means the macro's own
  CUDA_CHECK_NOTHING(cudaFree(p));
  QUOTES(cudaFree(p));
  JUMPS(cudaFree(p), done);
done:;
}

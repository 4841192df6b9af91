// RUN: %check
#include <cstdio>
#include <cstdlib>

// finds below: unsafe-macro evaluates its argument more than once
#define TWICE(call) do { cudaError_t twice_status_ = (call); if ((twice_status_) != cudaSuccess) puts(cudaGetErrorString(twice_status_)); } while (0)
// finds below: unsafe-macro declares 'err', which hides
#define CAPTURES(call) do { cudaError_t captures_err_ = (call); if (captures_err_ != cudaSuccess) exit(1); } while (0)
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

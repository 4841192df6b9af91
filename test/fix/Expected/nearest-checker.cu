// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <cublas_v2.h>
#define LOG(call) do { if ((call) != cudaSuccess) puts(#call); } while (0)
inline void checkBlas(cublasStatus_t status, const char *file, int line) {
  if (status != CUBLAS_STATUS_SUCCESS) {
    printf("%s:%d\n", file, line);
    exit(1);
  }
}

void fatal(void *p) {
  CHECK(cudaMemset(p, 0, 4));
  CHECK(cudaMemset(p, 1, 4)); // finds: unchecked-call
}
void logging(void *p, cublasHandle_t *handle) {
  LOG(cudaMemset(p, 0, 4));
  LOG(cudaMemset(p, 1, // finds: unchecked-call
                 4));
  checkBlas(cublasCreate(handle), __FILE__, __LINE__); // finds: unchecked-call
}

// RUN: %check
#include <cstdlib>
#define TRY(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) return e_; } while (0)

cudaError_t fits(void *p) {
  cudaMemset(p, 0, 4); // finds: unchecked-call
  return cudaSuccess;
}
void wrongReturnType(void *p) {
  cudaMemset(p, 0, 4); // finds: unchecked-call
}
cudaError_t wouldSkipCleanup(void *p) {
  void *host = malloc(4);
  cudaMemcpy(host, p, 4, cudaMemcpyDefault); // finds: unchecked-call
  free(host);
  return cudaSuccess;
}

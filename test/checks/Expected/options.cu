// RUN: %check --option cuda.StatusTypes=vendorStatus --option cuda.LastErrorCheckers=vendorCheck --option 'cuda.CheckedByCallers=enqueue*' --option cuda-unchecked-call.ReportCleanup=false
#include "cuda_tidy_checks.h"
enum vendorStatus { vendorOk, vendorFailed };
vendorStatus vendorCall();
void vendorCheck();
__global__ void kernel() {}

void enqueueWork() { kernel<<<1, 1>>>(); }
void use(void *p) {
  STATUS_OR_EXIT(vendorCall()); // finds: unchecked-call
  cudaFree(p);
  kernel<<<1, 1>>>();
  vendorCheck();
}

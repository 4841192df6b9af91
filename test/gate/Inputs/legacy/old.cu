#include <cstdlib>
#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
void launch();

void step(float *data) {
  cudaMemset(data, 0, 4); data[1] = 0;
  launch();
  CHECK(cudaGetLastError());
}

void finish(float *data) {
  data[0] = 1;
  cudaFree(data);
}

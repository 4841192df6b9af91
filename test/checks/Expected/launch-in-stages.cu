// RUN: %check
#include <cstdlib>

#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void kernel() {}

struct Layer {
  void (*train)(int);
  void (*infer)(int);
  void (*show)(int);
};

static void tests(int) { CHECK(cudaGetLastError()); }
static void trains(int) { kernel<<<1, 1>>>(); }
static void infers(int) { kernel<<<1, 1>>>(); CHECK(cudaGetLastError()); } // finds: unchecked-launch
static void shows(int) { kernel<<<1, 1>>>(); CHECK(cudaGetLastError()); } // finds: unchecked-launch

Layer layers[] = {{trains, infers, shows}, {tests, tests, shows}};

static void train() {
  for (Layer &layer : layers)
    layer.train(1);
}
static void infer() {
  for (Layer &layer : layers)
    layer.infer(1);
}
static void show() {
  for (Layer &layer : layers)
    layer.show(1);
}

int main(int count, char **) {
  train();
  show();
  if (count > 1)
    tests(1);
  infer();
}

// RUN: %check
#include <cstdlib>
#include <functional>

#define CHECK(call) do { if ((call) != cudaSuccess) abort(); } while (0)
__global__ void kernel() {}

struct Layer {
  void (*forward)(int);
  void (*backward)(int);
  void (*spare)(int);
};

static void assigned(int) { kernel<<<1, 1>>>(); }
static void chosen(int) { kernel<<<1, 1>>>(); }
static void listed(int) { kernel<<<1, 1>>>(); }
static void neverTested(int) { kernel<<<1, 1>>>(); CHECK(cudaGetLastError()); } // finds: unchecked-launch

Layer table = {neverTested, listed, nullptr};

void make(Layer &layer, bool fast) {
  layer.backward = assigned;
  layer.backward = fast ? &chosen : nullptr;
}

struct Task {
  std::function<void(float)> copiedFrom, run;
  std::function<void(long)> careful, careless;
};

void plan(Task &task) {
  task.careful = [](long) { kernel<<<1, 1>>>(); };
  task.copiedFrom = [](float) { kernel<<<1, 1>>>(); };
  task.run = task.copiedFrom;
}

int main() {
  Task task;
  plan(task);
  (*table.backward)(1);
  task.careful(1);
  task.run(1);
  CHECK(cudaGetLastError());
  table.forward(1); // note: 'main' does not test it after this call either
  task.careless(1);
}

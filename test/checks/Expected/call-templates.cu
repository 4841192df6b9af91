// RUN: %check
#include <cstdio>
#include <cstdlib>
#define CHECK(call) do { cudaError_t e_ = (call); if (e_ != cudaSuccess) { puts(cudaGetErrorString(e_)); exit(1); } } while (0)
#include <vector>

template <class T> void neverInstantiated(T *p) {
  CHECK(cudaMemset(p, 0, sizeof(T))); // finds: unchecked-call
}

template <class T> struct Buffer {
  explicit Buffer(int n) : host(n, T()), size(n) {}
  void clear();
  std::vector<T> host;
  T *data;
  int size;
};
template <class T> void Buffer<T>::clear() {
  std::vector<T> zeros(size, T());
  CHECK(cudaMemcpy(data, zeros.data(), size, cudaMemcpyDefault)); // finds: unchecked-call
}
template struct Buffer<int>;
template struct Buffer<float>;

template <int A, int B> int pick() { return A + B; }
void commas(void *p) {
  CHECK(cudaMemset(p, pick<1, 2>(), 4)); // finds: unchecked-call
}

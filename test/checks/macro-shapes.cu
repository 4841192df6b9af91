// RUN: %check
#include <cstdio>
#include <cstdlib>

// finds below: unsafe-macro is a block
#define BLOCK(call) { if ((call) != cudaSuccess) exit(1); }
// finds below: unsafe-macro is a bare 'if'
#define BARE_IF(call) if ((call) != cudaSuccess) exit(1)
// finds below: unsafe-macro is several statements
#define SEVERAL(call) last = (call); if (last != cudaSuccess) exit(1)
// finds below: unsafe-macro ends in a semicolon
#define SEMICOLON(call) do { if ((call) != cudaSuccess) exit(1); } while (0);
// finds below: unsafe-macro is a block
#define UNUSED(call) { if ((call) != cudaSuccess) abort(); }
#define SWAP(a, b) { int t = a; a = b; b = t; }

void verify(cudaError_t status, int line) {
  if (status != cudaSuccess)
    printf("line %d\n", line);
}
// finds below: unsafe-macro is a block
#define verify(status) { verify((status), __LINE__); }

cudaError_t last;
void use(void *p, int a, int b) {
  BLOCK(cudaFree(p))
  BARE_IF(cudaFree(p));
  SEVERAL(cudaFree(p));
  SEMICOLON(cudaFree(p))
  verify(cudaFree(p))
  SWAP(a, b)
}

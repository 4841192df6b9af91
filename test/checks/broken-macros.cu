// RUN: %check
#include <cstdio>
#include <cstdlib>

// finds below: broken-macro lacks its backslash
#define NO_BACKSLASHES(call) do {
  cudaError_t e = (call);
  if (e != cudaSuccess)
    exit(1);
} while (0)

// finds below: broken-macro has a backslash that does not end its line
#define JOINED(call) do { \ cudaError_t e = (call); \ if (e != cudaSuccess) exit(1); \ } while (0)

// finds below: broken-macro comment that swallows
#define COMMENTED(call) do { \
  cudaError_t e = (call); // keep it \
  if (e != cudaSuccess) exit(1); \
} while (0)

// finds below: broken-macro says 'FILE' for '__FILE__'
#define BARE_NAMES(call) do { if ((call) != cudaSuccess) printf("%s:%d\n", FILE, LINE); } while (0)

void use(void *p) {
  NO_BACKSLASHES(cudaFree(p));
  JOINED(cudaFree(p));
  COMMENTED(cudaFree(p));
  BARE_NAMES(cudaFree(p));
}

/* A program written for NPP 12. Built on pixmill's headers, it runs without a GPU too. */
#include <npp.h>
#include <stdio.h>

#if !defined(NV_NPPIDEFS_H) || NPP_VERSION != 13001 || !defined(PIXMILL_HOST_STREAM)
#error "these are not pixmill's headers"
#endif

int main(void) {
  Npp16s pixels[] = {-32768, -5, 7};
  const NppiSize size = {3, 1};
  nppSetStream(PIXMILL_HOST_STREAM);
  if (nppiAbs_16s_C1IR(pixels, sizeof pixels, size) != NPP_SUCCESS) return 1;
  printf("%d %d %d\n", pixels[0], pixels[1], pixels[2]);
  return 0;
}

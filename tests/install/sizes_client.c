/* Written for any release of NPP, as portable programs are. It runs on the CPU. */
#include <npp.h>
#include <stdio.h>

#if NPP_VERSION < 12205
typedef int Size;
#else
typedef size_t Size;
#endif

int main(void) {
  const Npp32f signal[] = {1, 2, 4};
  Npp16s pixels[4] = {0};
  const NppiSize square = {2, 2};
  Size bytes[2] = {0, 77};
  Npp32f sum = 0;
  nppSetStream(PIXMILL_HOST_STREAM);
  if (nppsSumGetBufferSize_32f(3, bytes) != NPP_SUCCESS) return 1;
  if (nppsSum_32f(signal, 3, &sum, nppsMalloc_8u(bytes[0])) != NPP_SUCCESS) return 1;
  if (nppsSum_32f(signal, -1, &sum, nppsMalloc_8u(bytes[0])) != NPP_SIZE_ERROR) return 1;
  if (nppsSumGetBufferSize_32f(3, NULL) != NPP_NULL_POINTER_ERROR) return 1;
  const NppStatus status = nppiAbs_16s_C1IR(pixels, 2, square);
  const NppLibraryVersion* version = nppGetLibVersion();
  printf("%d.%d: sum %g, next %d, status %d %d\n", version->major, version->minor, sum,
         (int)bytes[1], status, status == NPP_STEP_ERROR);
  return 0;
}

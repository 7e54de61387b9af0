/* Built on NVIDIA's headers and libraries. Prints whose code runs, and then what it computes. */
#include <dlfcn.h>
#include <npp.h>
#include <stdio.h>

enum { WIDTH = 200, HEIGHT = 60, SIDE = 5 };

static int filter_on_gpu(void) {
  static Npp8u pixels[HEIGHT][WIDTH * 3];
  Npp32s taps[SIDE * SIDE];
  for (int i = 0; i < SIDE * SIDE; ++i) taps[i] = i % 7 - 1;
  for (int i = 0; i < HEIGHT * WIDTH * 3; ++i)
    pixels[i / (WIDTH * 3)][i % (WIDTH * 3)] = (Npp8u)(i * i % 251);

  int step = 0;
  Npp8u* in = nppiMalloc_8u_C3(WIDTH, HEIGHT, &step);
  Npp8u* out = nppiMalloc_8u_C3(WIDTH, HEIGHT, &step);
  Npp32s* device_taps = nppsMalloc_32s(SIDE * SIDE);
  cudaMemcpy(device_taps, taps, sizeof taps, cudaMemcpyHostToDevice);
  cudaMemcpy2D(in, step, pixels, WIDTH * 3, WIDTH * 3, HEIGHT, cudaMemcpyHostToDevice);
  const NppiSize roi = {WIDTH - SIDE + 1, HEIGHT - SIDE + 1};
  const NppiSize mask = {SIDE, SIDE};
  const NppiPoint anchor = {SIDE - 1, SIDE - 1};
  NppStreamContext context = {0};
  cudaDeviceGetAttribute(&context.nCudaDevAttrComputeCapabilityMajor,
                         cudaDevAttrComputeCapabilityMajor, 0);
  if (nppiFilter_8u_C3R_Ctx(in, step, out, step, roi, device_taps, mask, anchor, 44, context) != 0)
    return 1;
  if (cudaMemcpy2D(pixels, WIDTH * 3, out, step, roi.width * 3, roi.height,
                   cudaMemcpyDeviceToHost) != 0)
    return 1;
  for (int y = 0; y < HEIGHT; ++y) {
    for (int x = 0; x < WIDTH * 3; ++x) printf("%02x", pixels[y][x]);
  }
  nppiFree(in), nppiFree(out), nppsFree(device_taps);
  return 0;
}

int main(int argc, char** argv) {
  puts(dlsym(dlopen(NULL, RTLD_LAZY), "pixmillLastError") ? "pixmill" : "NVIDIA");
  const NppiRect source = {3, 5, 10, 11};
  NppiRect rect;
  nppiGetResizeRect(source, &rect, 1.5, 0.37, 0.3, -0.6, NPPI_INTER_LINEAR);
  printf("%d: %d %d %d %d\n", nppGetLibVersion()->major, rect.x, rect.y, rect.width, rect.height);
  return argc > 1 && argv[1][0] == 'g' ? filter_on_gpu() : 0;
}

/* Shrinks an NV12 frame and turns it into RGB, as a video filter does: split the chroma, resize
 * each plane, convert. It calls only the names without _Ctx, which CUDA 13 dropped. */
#include <npp.h>
#include <pixmill.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 1920, HEIGHT = 1080, BARS = 3 };

typedef struct {
  Npp8u* data;
  int step;
  NppiSize size;
} Plane;

static void check(NppStatus status) {
  if (status >= NPP_SUCCESS) return;
  fprintf(stderr, "nv12_scale: %s\n", pixmillLastError());
  exit(1);
}

static Plane new_plane(int width, int height, int channels) {
  Plane plane = {NULL, 0, {width, height}};
  plane.data = nppiMalloc_8u_C1(width * channels, height, &plane.step);
  if (plane.data == NULL) check(NPP_NO_MEMORY_ERROR);
  return plane;
}

static NppiRect whole(Plane plane) { return (NppiRect){0, 0, plane.size.width, plane.size.height}; }

/* Red, green and blue bars in BT.601, where a decoder would leave a picture. */
static void draw_bars(Plane luma, Plane chroma) {
  const Npp8u ycbcr[BARS][3] = {{81, 90, 240}, {145, 54, 34}, {41, 240, 110}};
  const NppiSize bar = {WIDTH / BARS, HEIGHT};
  const NppiSize chroma_bar = {bar.width / 2, bar.height / 2};
  for (int i = 0; i < BARS; ++i) {
    const int left = i * bar.width;
    check(nppiSet_8u_C1R(ycbcr[i][0], luma.data + left, luma.step, bar));
    check(nppiSet_8u_C2R(&ycbcr[i][1], chroma.data + left, chroma.step, chroma_bar));
  }
}

int main(void) {
  if (pixmillGpuCount() == 0) check(nppSetStream(PIXMILL_HOST_STREAM));
  const Plane luma = new_plane(WIDTH, HEIGHT, 1);
  const Plane chroma = new_plane(WIDTH / 2, HEIGHT / 2, 2);
  draw_bars(luma, chroma);

  Plane large[3];
  Plane small[3];
  for (int p = 0; p < 3; ++p) {
    large[p] = new_plane(p == 0 ? WIDTH : WIDTH / 2, p == 0 ? HEIGHT : HEIGHT / 2, 1);
    small[p] = new_plane(large[p].size.width / 3, large[p].size.height / 3, 1);
  }
  check(nppiYCbCr420_8u_P2P3R(luma.data, luma.step, chroma.data, chroma.step,
                              (Npp8u*[]){large[0].data, large[1].data, large[2].data},
                              (int[]){large[0].step, large[1].step, large[2].step}, luma.size));
  for (int p = 0; p < 3; ++p) {
    check(nppiResizeSqrPixel_8u_C1R(large[p].data, large[p].size, large[p].step, whole(large[p]),
                                    small[p].data, small[p].step, whole(small[p]), 1 / 3.0, 1 / 3.0,
                                    0, 0, NPPI_INTER_CUBIC));
  }
  const Plane rgb = new_plane(WIDTH / 3, HEIGHT / 3, 3);
  check(nppiYCbCr420ToRGB_8u_P3C3R((const Npp8u*[]){small[0].data, small[1].data, small[2].data},
                                   (int[]){small[0].step, small[1].step, small[2].step}, rgb.data,
                                   rgb.step, rgb.size));

  Npp8u row[WIDTH / 3][3];
  check(pixmillCopy2D(rgb.data, rgb.step, row, sizeof row, sizeof row, 1, nppGetStream()));
  check(pixmillSynchronize(nppGetStream()));
  for (int i = 0; i < BARS; ++i) {
    const Npp8u* middle = row[(2 * i + 1) * rgb.size.width / (2 * BARS)];
    printf("bar %d: %d %d %d\n", i, middle[0], middle[1], middle[2]);
  }

  const Plane planes[] = {luma,     chroma,   large[0], large[1], large[2],
                          small[0], small[1], small[2], rgb};
  for (size_t p = 0; p < sizeof planes / sizeof *planes; ++p) nppiFree(planes[p].data);
  return 0;
}

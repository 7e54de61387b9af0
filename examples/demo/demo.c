/* Sharpens a picture, bends its tones, maps its local contrast, cleans it of specks, finds its
 * edges and sketches it, on the GPU if there is one. */
#define _POSIX_C_SOURCE 199309L
#include <npp.h>
#include <pixmill.h>
#include <stdio.h>
#include <time.h>

#include "picture.h"

enum { WINDOW = 9 };

typedef struct {
  void* data;
  int step;
} Rows;

static void check(NppStatus status) {
  if (status >= NPP_SUCCESS) return;
  fprintf(stderr, "demo: %s\n", pixmillLastError());
  exit(1);
}

static double microseconds_when_done(void) {
  struct timespec now;
  check(pixmillSynchronize(nppGetStream()));
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

/* Times the second of two runs, since the first loads the kernel. */
#define STEP(name, call)                                                \
  do {                                                                  \
    check(call);                                                        \
    const double start = microseconds_when_done();                      \
    check(call);                                                        \
    printf("%-18s %9.0f us\n", name, microseconds_when_done() - start); \
  } while (0)

static Rows allocate(size_t row_bytes, int count) {
  Rows rows;
  check(pixmillAllocatePitched(&rows.data, &rows.step, row_bytes, count, nppGetStream()));
  return rows;
}

static Rows upload(const void* host, size_t row_bytes, int count) {
  const Rows rows = allocate(row_bytes, count);
  check(pixmillCopy2D(host, row_bytes, rows.data, rows.step, row_bytes, count, nppGetStream()));
  return rows;
}

static void download(Rows rows, void* host, size_t row_bytes, int count) {
  check(pixmillCopy2D(rows.data, rows.step, host, row_bytes, row_bytes, count, nppGetStream()));
  check(pixmillSynchronize(nppGetStream()));
}

static void sharpen(Picture picture) {
  const Npp32s mask[] = {-1, -2, -1, -2, 20, -2, -1, -2, -1};
  const size_t row_bytes = (size_t)picture.width * 3;
  const Rows taps = upload(mask, sizeof mask, 1);
  const Rows in = upload(picture.pixels, row_bytes, picture.height);
  const Rows out = upload(picture.pixels, row_bytes, picture.height);
  /* A filter reads around its ROI, so the ROI leaves out the outermost pixels. */
  const NppiSize inner = {picture.width - 2, picture.height - 2};
  STEP("sharpen",
       nppiFilter_8u_C3R((Npp8u*)in.data + in.step + 3, in.step, (Npp8u*)out.data + out.step + 3,
                         out.step, inner, taps.data, (NppiSize){3, 3}, (NppiPoint){1, 1}, 8));
  download(out, picture.pixels, row_bytes, picture.height);
  pixmillFree(taps.data), pixmillFree(in.data), pixmillFree(out.data);
}

static void bend_tones(Picture picture) {
  const Npp32s s_curve[2][5] = {{0, 64, 128, 192, 256}, {0, 46, 132, 214, 256}};
  const size_t row_bytes = (size_t)picture.width * 3;
  const Rows curve = upload(s_curve, sizeof s_curve, 1);
  const Npp32s* points = curve.data;
  const Npp32s* levels[] = {points, points, points};
  const Npp32s* values[] = {points + 5, points + 5, points + 5};
  int counts[] = {5, 5, 5};
  const Rows in = upload(picture.pixels, row_bytes, picture.height);
  const Rows out = allocate(row_bytes, picture.height);
  const NppiSize size = {picture.width, picture.height};
  STEP("tone curve",
       nppiLUT_Cubic_8u_C3R(in.data, in.step, out.data, out.step, size, values, levels, counts));
  download(out, picture.pixels, row_bytes, picture.height);
  pixmillFree(curve.data), pixmillFree(in.data), pixmillFree(out.data);
}

/* The standard deviation of the green channel in each window that fits. */
static Picture local_contrast(Picture picture) {
  const NppiSize size = {picture.width, picture.height};
  const NppiSize windows = {size.width - WINDOW + 1, size.height - WINDOW + 1};
  const Picture green = picture_new(size.width, size.height, 1);
  for (size_t i = 0; i < (size_t)size.width * size.height; ++i)
    green.pixels[i] = picture.pixels[3 * i + 1];

  const Rows in = upload(green.pixels, size.width, size.height);
  const Rows sums = allocate((size.width + 1) * sizeof(Npp32s), size.height + 1);
  const Rows squares = allocate((size.width + 1) * sizeof(Npp32s), size.height + 1);
  const Rows out = allocate(windows.width * sizeof(Npp32s), windows.height);
  STEP("integrals", nppiSqrIntegral_8u32s_C1R(in.data, in.step, sums.data, sums.step, squares.data,
                                              squares.step, size, 0, 0));
  STEP("local contrast",
       nppiRectStdDev_32s_C1RSfs(sums.data, sums.step, squares.data, squares.step, out.data,
                                 out.step, windows, (NppiRect){0, 0, WINDOW, WINDOW}, -2));

  const Picture wide = picture_new(windows.width, windows.height, sizeof(Npp32s));
  const Npp32s* deviations = (const Npp32s*)wide.pixels;
  download(out, wide.pixels, windows.width * sizeof(Npp32s), windows.height);
  const Picture map = picture_new(windows.width, windows.height, 1);
  for (size_t i = 0; i < (size_t)map.width * map.height; ++i) {
    map.pixels[i] = deviations[i] < 255 ? (unsigned char)deviations[i] : 255;
  }
  pixmillFree(in.data), pixmillFree(sums.data), pixmillFree(squares.data), pixmillFree(out.data);
  free(green.pixels), free(wide.pixels);
  return map;
}

static NppStreamContext context(void) {
  NppStreamContext current;
  check(nppGetStreamContext(&current));
  return current;
}

static void remove_specks(Picture picture) {
  const size_t row_bytes = (size_t)picture.width * 3;
  const Rows in = upload(picture.pixels, row_bytes, picture.height);
  const Rows out = allocate(row_bytes, picture.height);
  const NppiSize size = {picture.width, picture.height};
  /* A Border function makes up the pixels around the image, so its ROI may be all of it. */
  STEP("median", nppiFilterMedianBorder_8u_C3R_Ctx(
                     in.data, in.step, size, (NppiPoint){0, 0}, out.data, out.step, size,
                     (NppiSize){5, 5}, (NppiPoint){2, 2}, NULL, NPP_BORDER_MIRROR, context()));
  download(out, picture.pixels, row_bytes, picture.height);
  pixmillFree(in.data), pixmillFree(out.data);
}

static Picture find_edges(Picture picture) {
  const NppiSize size = {picture.width, picture.height};
  int scratch_bytes = 0;
  check(nppiFilterCannyBorderGetBufferSize(size, &scratch_bytes));
  const Rows scratch = allocate(scratch_bytes, 1);
  const Rows in = upload(picture.pixels, (size_t)size.width * 3, size.height);
  const Rows out = allocate(size.width, size.height);
  STEP("edges", nppiFilterCannyBorder_8u_C3C1R_Ctx(in.data, in.step, size, (NppiPoint){0, 0},
                                                   out.data, out.step, size, NPP_FILTER_SOBEL,
                                                   NPP_MASK_SIZE_3_X_3, 40, 100, nppiNormL2,
                                                   NPP_BORDER_REPLICATE, scratch.data, context()));
  const Picture map = picture_new(size.width, size.height, 1);
  download(out, map.pixels, size.width, size.height);
  pixmillFree(scratch.data), pixmillFree(in.data), pixmillFree(out.data);
  return map;
}

/* Five calls. In a scope they become one kernel, and the images between them are never stored. */
static void draw_sketch(Rows in, Rows grey, Rows soft, Rows out, NppiSize size, int is_fused) {
  if (is_fused) check(pixmillFuseBegin(nppGetStream()));
  check(nppiRGBToGray_8u_C3C1R(in.data, in.step, grey.data, grey.step, size));
  check(nppiFilterGaussBorder_8u_C1R(grey.data, grey.step, size, (NppiPoint){0, 0}, soft.data,
                                     soft.step, size, NPP_MASK_SIZE_5_X_5, NPP_BORDER_REPLICATE));
  check(nppiAbsDiff_8u_C1R(grey.data, grey.step, soft.data, soft.step, out.data, out.step, size));
  check(nppiMulC_8u_C1IRSfs(16, out.data, out.step, size, 0));
  check(nppiNot_8u_C1IR(out.data, out.step, size));
  if (!is_fused) return;
  check(pixmillFuseDiscard(nppGetStream(), grey.data));
  check(pixmillFuseDiscard(nppGetStream(), soft.data));
  check(pixmillFuseEnd(nppGetStream()));
}

/* Times it both ways, as the frames of a video would come. */
static Picture sketch(Picture picture) {
  const NppiSize size = {picture.width, picture.height};
  const int frames = nppGetStream() == PIXMILL_HOST_STREAM ? 1 : 100;
  const Rows in = upload(picture.pixels, (size_t)size.width * 3, size.height);
  const Rows grey = allocate(size.width, size.height);
  const Rows soft = allocate(size.width, size.height);
  const Rows out = allocate(size.width, size.height);
  for (int is_fused = 0; is_fused < 2; ++is_fused) {
    draw_sketch(in, grey, soft, out, size, is_fused);
    const double start = microseconds_when_done();
    for (int i = 0; i < frames; ++i) draw_sketch(in, grey, soft, out, size, is_fused);
    printf("%-18s %9.0f us\n", is_fused ? "sketch, in a scope" : "sketch, five calls",
           (microseconds_when_done() - start) / frames);
  }
  fputs(pixmillFuseExplain(), stdout);
  const Picture map = picture_new(size.width, size.height, 1);
  download(out, map.pixels, size.width, size.height);
  pixmillFree(in.data), pixmillFree(grey.data), pixmillFree(soft.data), pixmillFree(out.data);
  return map;
}

int main(int argc, char** argv) {
  if (argc > 2) {
    fprintf(stderr, "usage: demo [PICTURE]\n");
    return 2;
  }
  const Picture picture = argc == 2 ? picture_read(argv[1]) : picture_draw_scene();
  if (picture.width < WINDOW || picture.height < WINDOW) {
    fprintf(stderr, "demo: %s is smaller than %d by %d pixels\n", argv[1], WINDOW, WINDOW);
    return 1;
  }
  const int on_gpu = pixmillGpuCount() > 0;
  if (!on_gpu) nppSetStream(PIXMILL_HOST_STREAM);
  printf("%d x %d pixels on %s\n", picture.width, picture.height,
         on_gpu ? nppGetGpuName() : "the CPU");

  sharpen(picture);
  picture_write(picture, "demo-sharpened.png");
  bend_tones(picture);
  picture_write(picture, "demo-toned.png");
  const Picture contrast = local_contrast(picture);
  picture_write(contrast, "demo-contrast.png");
  picture_speckle(picture);
  picture_write(picture, "demo-speckled.png");
  remove_specks(picture);
  picture_write(picture, "demo-median.png");
  const Picture edges = find_edges(picture);
  picture_write(edges, "demo-edges.png");
  const Picture drawing = sketch(picture);
  picture_write(drawing, "demo-sketch.png");
  puts("wrote demo-{sharpened,toned,contrast,speckled,median,edges,sketch}.png");
  free(picture.pixels), free(contrast.pixels), free(edges.pixels), free(drawing.pixels);
  return 0;
}

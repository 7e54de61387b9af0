/* Built against any release of NPP, or any edition. It prints what calls give where releases
 * differ, and where programs rely on NPP's habits. With the argument "host" it runs on pixmill's
 * CPU. */
#include <npp.h>
#include <stdio.h>
#include <string.h>

#if NPP_VERSION < 12205
typedef int Size;
#else
typedef size_t Size;
#endif

enum { WIDTH = 24, HEIGHT = 10, PIXELS = WIDTH * HEIGHT, ROOM = 1 << 20 };

static const NppiSize whole = {WIDTH, HEIGHT};
static NppStreamContext context;
static int on_host;
static Npp8u *bytes, *result, *scratch;
static Npp32f* floats;

static void copy(void* to, const void* from, size_t count) {
  on_host ? (void)memcpy(to, from, count) : (void)cudaMemcpy(to, from, count, cudaMemcpyDefault);
}

static void* allocate(const void* content, size_t count) {
  void* memory = NULL;
  on_host ? (void)(memory = malloc(ROOM)) : (void)cudaMalloc(&memory, ROOM);
  copy(memory, content, count);
  return memory;
}

/* Prints the first bytes of the result and a digest of all, and clears it for the next call. */
static void show(const char* name, NppStatus status) {
  Npp8u seen[8 * PIXELS];
  unsigned digest = 2166136261U;
  copy(seen, result, sizeof seen);
  for (size_t i = 0; i < sizeof seen; ++i) digest = (digest ^ seen[i]) * 16777619U;
  printf("%s: status %d; %d %d %d %d; %08x\n", name, status, seen[0], seen[1], seen[2], seen[3],
         digest);
  memset(seen, 7, sizeof seen);
  copy(result, seen, sizeof seen);
}

static void sizes_and_statuses(void) {
  Size size[2] = {0, 77};
  const NppiRect all = {0, 0, WIDTH, HEIGHT};
  const NppStatus status = nppiSumGetBufferHostSize_8u_C1R_Ctx(whole, size, context);
  printf("size query: status %d; next variable %d\n", status, (int)size[1]);
  show("sum", nppiSum_8u_C1R_Ctx(bytes, WIDTH, whole, scratch, (Npp64f*)result, context));
  show("signal", nppsAdd_32f_Ctx(floats, floats + 1, (Npp32f*)result, PIXELS - 1, context));
  show("no step", nppiNot_8u_C1R_Ctx(bytes, WIDTH, result, 0, whole, context));
  show("no mode",
       nppiResize_8u_C1R_Ctx(bytes, WIDTH, whole, all, result, WIDTH, whole, all, 3, context));
}

static void conventions(void) {
  const NppiRect all = {0, 0, WIDTH, HEIGHT};
  const NppiRect sizes[] = {{0, 0, 37, 15}, {0, 0, 9, 4}};
  const Npp32f twist[3][4] = {{0.5F, 0, 0, 0}, {0, 0.25F, 0, 0}, {0.3F, 0.3F, 0.4F, 1}};
  const Npp8u* const planes[] = {bytes, bytes + PIXELS};
  for (int i = 0; i < 4; ++i) {
    const NppiRect to = sizes[i % 2];
    const NppiSize size = {to.width, to.height};
    const int mode = i < 2 ? NPPI_INTER_LINEAR : NPPI_INTER_NN;
    show("resize", nppiResize_8u_C1R_Ctx(bytes, WIDTH, whole, all, result, to.width, size, to, mode,
                                         context));
  }
  show("twist",
       nppiColorTwist32f_8u_C3R_Ctx(bytes, 3 * WIDTH, result, 3 * WIDTH, whole, twist, context));
  show("NV12", nppiNV12ToRGB_8u_P2C3R_Ctx(planes, WIDTH, result, 3 * WIDTH, whole, context));
/* NPP 12.0 lacks it, and in 12.4.1 it departs from the releases before and from its documentation.
 */
#if NPP_VERSION >= 13000
  int steps[] = {WIDTH, WIDTH};
  show("video twist", nppiNV12ToRGB_8u_ColorTwist32f_P2C3R_Ctx(planes, steps, result, 3 * WIDTH,
                                                               whole, twist, context));
#endif
}

static void steps_and_widths(void) {
  const NppiSize odd = {WIDTH - 1, HEIGHT};
  show("bottom-up",
       nppiNot_8u_C1R_Ctx(bytes + PIXELS - WIDTH, -WIDTH, result, WIDTH, whole, context));
  show("repeated row", nppiNot_8u_C1R_Ctx(bytes, 0, result, WIDTH, whole, context));
  show("odd, to 4:2:2",
       nppiBGRToYCbCr422_8u_C3C2R_Ctx(bytes, 3 * WIDTH, result, 2 * WIDTH, odd, context));
}

/* The ROI lies inside the image, so that reading past it shows. */
static void windows(void) {
  const Npp32f taps[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  const Npp8u flags[] = {1, 1, 0, 1, 1, 1, 1, 0, 1};
  const Npp32f* kernel = allocate(taps, sizeof taps);
  const Npp8u* mask = allocate(flags, sizeof flags);
  const NppiSize roi = {12, 4}, square = {3, 3}, flat = {4, 2};
  const NppiPoint middle = {1, 1}, corner = {0, 0}, left = {-1, 0}, far = {9, -4}, offset = {6, 3};
  const Npp8u* inner = bytes + offset.y * WIDTH + offset.x;
  const Npp32f* inner_floats = floats + offset.y * WIDTH + offset.x;
  Npp32f* out = (Npp32f*)result;
  const int step = 4 * WIDTH;
  show("3x3",
       nppiFilter_32f_C1R_Ctx(floats, step, out, step, whole, kernel, square, middle, context));
  show("row", nppiFilterRow_32f_C1R_Ctx(inner_floats, step, out, step, roi, kernel, 5, 2, context));
  show("column",
       nppiFilterColumn_32f_C1R_Ctx(inner_floats, step, out, step, roi, kernel, 7, 1, context));
  show("corner anchor",
       nppiDilate_8u_C1R_Ctx(inner, WIDTH, result, WIDTH, roi, mask, square, corner, context));
  show("outside, filter",
       nppiFilter_32f_C1R_Ctx(inner_floats, step, out, step, roi, kernel, flat, left, context));
  show("outside, box",
       nppiFilterBox_8u_C1R_Ctx(inner, WIDTH, result, WIDTH, roi, square, left, context));
  show("outside, median", nppiFilterMedian_8u_C1R_Ctx(inner, WIDTH, result, WIDTH, roi, square,
                                                      left, scratch, context));
  show("outside, bordered filter",
       nppiFilterBorder_32f_C1R_Ctx(inner_floats, step, whole, offset, out, step, roi, kernel,
                                    square, far, NPP_BORDER_REPLICATE, context));
  show("outside, bordered maximum",
       nppiFilterMaxBorder_8u_C1R_Ctx(inner, WIDTH, whole, offset, result, WIDTH, roi, square, far,
                                      NPP_BORDER_REPLICATE, context));
}

/* pixmill gives these with PIXMILL_LIKE_NPP=canny,histogram. */
static void on_request(void) {
  show("histogram",
       nppiHistogramEven_16u_C1R_Ctx((const Npp16u*)bytes, 2 * WIDTH, whole, (Npp32s*)result, 1001,
                                     0, 65536, scratch, context));
/* The Canny of NPP 12 is wrong in another way, which no edition copies. */
#if NPP_VERSION >= 13000
  const NppiPoint origin = {0, 0};
  show("Canny",
       nppiFilterCannyBorder_8u_C1R_Ctx(bytes, WIDTH, whole, origin, result, WIDTH, whole,
                                        NPP_FILTER_SOBEL, NPP_MASK_SIZE_3_X_3, 72, 600, nppiNormL2,
                                        NPP_BORDER_REPLICATE, scratch, context));
#endif
}

int main(int argc, char** argv) {
  Npp8u noise[8 * PIXELS];
  Npp32f numbers[PIXELS];
  for (unsigned i = 0; i < sizeof noise; ++i) noise[i] = (Npp8u)(i * i * 2654435761U >> 13);
  for (int i = 0; i < PIXELS; ++i) numbers[i] = noise[i];
  on_host = argc > 1 && strcmp(argv[1], "host") == 0;
  if (on_host) {
    context.hStream = (cudaStream_t)-1;
  } else {
    struct cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    context.nMultiProcessorCount = device.multiProcessorCount;
    context.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
    context.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
    context.nSharedMemPerBlock = device.sharedMemPerBlock;
    context.nCudaDevAttrComputeCapabilityMajor = device.major;
  }
  bytes = allocate(noise, sizeof noise);
  floats = allocate(numbers, sizeof numbers);
  result = allocate(noise, sizeof noise);
  scratch = allocate(noise, sizeof noise);
  printf("NPP %d.%d\n", nppGetLibVersion()->major, nppGetLibVersion()->minor);
  sizes_and_statuses();
  conventions();
  steps_and_widths();
  windows();
  on_request();
  return 0;
}

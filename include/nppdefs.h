/* NPP's types and constants, as pixmill declares them. Needs no CUDA header, and agrees with all.
 */
#ifndef NV_NPPIDEFS_H
#define NV_NPPIDEFS_H

#include <stddef.h>
#include <stdlib.h>

/* NPP's headers bring in the CUDA runtime's, and programs rely on that. */
#if !defined(PIXMILL_NO_CUDA_HEADERS) && defined(__has_include)
#if __has_include(<cuda_runtime.h>)
#include <cuda_runtime.h>
#endif
#endif

#ifndef __DRIVER_TYPES_H__
typedef struct CUstream_st* cudaStream_t;
#endif

#include "pixmill_edition.h"
#include "pixmill_enums.h"

/* The NPP release that pixmill answers as. */
#define NPP_VERSION (NPP_VER_MAJOR * 1000 + NPP_VER_MINOR * 100 + NPP_VER_PATCH)
#define NPP_VERSION_MAJOR NPP_VER_MAJOR
#define NPP_VERSION_MINOR NPP_VER_MINOR
#define NPP_VERSION_PATCH NPP_VER_PATCH
#define NPP_VERSION_BUILD NPP_VER_BUILD

/* A call on this stream runs on the CPU, on host memory, and has finished when it returns. */
#define PIXMILL_HOST_STREAM ((cudaStream_t) - 1)

typedef unsigned char Npp8u;
typedef signed char Npp8s;
typedef unsigned short Npp16u;
typedef short Npp16s;
typedef unsigned int Npp32u;
typedef int Npp32s;
typedef unsigned long long Npp64u;
typedef long long Npp64s;
typedef float Npp32f;
typedef double Npp64f;

#define NPP_MIN_8U (0)
#define NPP_MAX_8U (255)
#define NPP_MIN_8S (-128)
#define NPP_MAX_8S (127)
#define NPP_MIN_16U (0)
#define NPP_MAX_16U (65535)
#define NPP_MIN_16S (-32768)
#define NPP_MAX_16S (32767)
#define NPP_MIN_32U (0)
#define NPP_MAX_32U (4294967295U)
#define NPP_MIN_32S (-2147483647 - 1)
#define NPP_MAX_32S (2147483647)
#define NPP_MIN_64U (0)
#define NPP_MAX_64U (18446744073709551615ULL)
#define NPP_MIN_64S (-9223372036854775807LL - 1)
#define NPP_MAX_64S (9223372036854775807LL)
#define NPP_MINABS_32F (1.175494351e-38f)
#define NPP_MAXABS_32F (3.402823466e+38f)
#define NPP_MINABS_64F (2.2250738585072014e-308)
#define NPP_MAXABS_64F (1.7976931348623158e+308)

#define NPP_ALIGN_8 __attribute__((aligned(8)))
#define NPP_ALIGN_16 __attribute__((aligned(16)))
#define NPP_HALF_TO_NPP16F(pHalf) (*reinterpret_cast<Npp16f*>((void*)(pHalf)))

/* clang-format off */

/* The bits of an IEEE half, and of two. */
typedef struct { short fp16; } Npp16f;
typedef struct { short fp16_0, fp16_1; } Npp16f_2;

/* NPP 12.0 aligns a complex number to its whole size. */
#if PIXMILL_NPP_EDITION == 120
#define PIXMILL_COMPLEX(Part) struct __attribute__((aligned(2 * sizeof(Part)))) { Part re, im; }
#else
#define PIXMILL_COMPLEX(Part) struct { Part re, im; }
#endif
typedef PIXMILL_COMPLEX(Npp8u) Npp8uc;
typedef PIXMILL_COMPLEX(Npp16u) Npp16uc;
typedef PIXMILL_COMPLEX(Npp16s) Npp16sc;
typedef PIXMILL_COMPLEX(Npp32u) Npp32uc;
typedef PIXMILL_COMPLEX(Npp32s) Npp32sc;
typedef PIXMILL_COMPLEX(Npp32f) Npp32fc;
typedef PIXMILL_COMPLEX(Npp64s) Npp64sc;
typedef PIXMILL_COMPLEX(Npp64f) Npp64fc;
#undef PIXMILL_COMPLEX

typedef struct { int x, y; } NppiPoint;
typedef struct { Npp32f x, y; } NppiPoint32f;
typedef struct { Npp64f x, y; } NppiPoint64f;
typedef struct { Npp32f rho, theta; } NppPointPolar;
typedef struct { int width, height; } NppiSize;
typedef struct { int x, y, width, height; } NppiRect;
typedef struct { int major, minor, build; } NppLibraryVersion;

/* clang-format on */

typedef Npp32u NppWorkspace;

/* pixmill reads hStream alone. */
typedef struct {
  cudaStream_t hStream;
  int nCudaDeviceId;
  int nMultiProcessorCount;
  int nMaxThreadsPerMultiProcessor;
  int nMaxThreadsPerBlock;
  size_t nSharedMemPerBlock;
  int nCudaDevAttrComputeCapabilityMajor;
  int nCudaDevAttrComputeCapabilityMinor;
  unsigned int nStreamFlags;
#if PIXMILL_NPP_EDITION >= 132
  __extension__ union {
    NppWorkspace hWorkspace;
    Npp32u nReserved0;
  };
#else
  int nReserved0;
#endif
} NppStreamContext;

#include "pixmill_descriptors.h"

#endif

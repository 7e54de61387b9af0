/* The structures of NPP's batch, feature and region functions. Include nppdefs.h instead. */
#ifndef PIXMILL_DESCRIPTORS_H
#define PIXMILL_DESCRIPTORS_H

/* For pixmillBatch: the bytes from one frame to the next, of the parameter that has this name. */
typedef struct {
  const char* pName;
  ptrdiff_t nBytes;
} PixmillStride;

/* Batches: one element for each image, in device memory. */

typedef struct {
  void* pData;
  int nStep;
  NppiSize oSize;
} NppiImageDescriptor;

typedef struct {
  void* pData;
  int nBufferSize;
} NppiBufferDescriptor;

#define PIXMILL_BATCH_IMAGES \
  const void* pSrc;          \
  int nSrcStep;              \
  void* pDst;                \
  int nDstStep

typedef struct {
  PIXMILL_BATCH_IMAGES;
} NppiResizeBatchCXR;

typedef struct {
  NppiRect oSrcRectROI, oDstRectROI;
} NppiResizeBatchROI_Advanced;

typedef struct {
  PIXMILL_BATCH_IMAGES;
} NppiMirrorBatchCXR;

typedef struct {
  PIXMILL_BATCH_IMAGES;
  Npp64f* pCoeffs;
  Npp64f aTransformedCoeffs[2][3];
} NppiWarpAffineBatchCXR;

typedef struct {
  PIXMILL_BATCH_IMAGES;
  Npp64f* pCoeffs;
  Npp64f aTransformedCoeffs[3][3];
} NppiWarpPerspectiveBatchCXR;

typedef struct {
  PIXMILL_BATCH_IMAGES;
  Npp32f* pTwist;
} NppiColorTwistBatchCXR;

#undef PIXMILL_BATCH_IMAGES

/* Features. */

#define NPP_HOG_MAX_CELL_SIZE (16)
#define NPP_HOG_MAX_BLOCK_SIZE (64)
#define NPP_HOG_MAX_BINS_PER_CELL (16)
#define NPP_HOG_MAX_CELLS_PER_DESCRIPTOR (256)
#define NPP_HOG_MAX_OVERLAPPING_BLOCKS_PER_DESCRIPTOR (256)
#define NPP_HOG_MAX_DESCRIPTOR_LOCATIONS_PER_CALL (128)

typedef struct {
  int cellSize, histogramBlockSize, nHistogramBins;
  NppiSize detectionWindowSize;
} NppiHOGConfig;

typedef struct {
  int numClassifiers;
  Npp32s* classifiers;
  size_t classifierStep;
  NppiSize classifierSize;
  Npp32s* counterDevice;
} NppiHaarClassifier_32f;

typedef struct {
  int haarBufferSize;
  Npp32s* haarBuffer;
} NppiHaarBuffer;

typedef struct {
  int nPixels;
  Npp32f nMeanIntensity, nStdDevIntensity;
} NppiProfileData;

/* Regions and their contours. */

#define NPP_CONTOUR_DIRECTION_SOUTH_EAST 1
#define NPP_CONTOUR_DIRECTION_SOUTH 2
#define NPP_CONTOUR_DIRECTION_SOUTH_WEST 4
#define NPP_CONTOUR_DIRECTION_WEST 8
#define NPP_CONTOUR_DIRECTION_EAST 16
#define NPP_CONTOUR_DIRECTION_NORTH_EAST 32
#define NPP_CONTOUR_DIRECTION_NORTH 64
#define NPP_CONTOUR_DIRECTION_NORTH_WEST 128
#define NPP_CONTOUR_DIRECTION_ANY_SOUTH (1 | 2 | 4)
#define NPP_CONTOUR_DIRECTION_ANY_WEST (4 | 8 | 128)
#define NPP_CONTOUR_DIRECTION_ANY_EAST (1 | 16 | 32)
#define NPP_CONTOUR_DIRECTION_ANY_NORTH (32 | 64 | 128)

typedef struct {
  NppiRect oBoundingBox;
  Npp32u nConnectedPixelCount;
  Npp32u aSeedPixelValue[3];
} NppiConnectedRegion;

typedef struct {
  Npp32u nMarkerLabelPixelCount, nContourPixelCount, nContourPixelsFound;
  NppiPoint oContourFirstPixelLocation;
  NppiRect oMarkerLabelBoundingBox;
} NppiCompressedMarkerLabelsInfo;

typedef struct {
  Npp32u nMarkerLabelID, nContourPixelCount, nContourStartingPixelOffset, nSegmentNum;
} NppiContourBlockSegment;

typedef struct {
  NppiPoint oContourOrderedGeometryLocation;
  NppiPoint oContourPrevPixelLocation, oContourCenterPixelLocation, oContourNextPixelLocation;
  Npp32s nOrderIndex, nReverseOrderIndex;
  Npp32u nFirstIndex, nLastIndex, nNextContourPixelIndex, nPrevContourPixelIndex;
  Npp8u nPixelAlreadyUsed, nAlreadyLinked, nAlreadyOutput, nContourInteriorDirection;
} NppiContourPixelGeometryInfo;

typedef struct {
  Npp32u nMarkerLabelID;
  Npp8u nContourDirectionCenterPixel, nContourInteriorDirectionCenterPixel;
  Npp8u nConnected, nGeometryInfoIsValid;
  NppiContourPixelGeometryInfo oContourPixelGeometryInfo;
  NppiPoint nEast1, nNorthEast1, nNorth1, nNorthWest1, nWest1, nSouthWest1, nSouth1, nSouthEast1;
  Npp8u nTest1EastConnected, nTest1NorthEastConnected, nTest1NorthConnected;
  Npp8u nTest1NorthWestConnected, nTest1WestConnected, nTest1SouthWestConnected;
  Npp8u nTest1SouthConnected, nTest1SouthEastConnected;
} NppiContourPixelDirectionInfo;

typedef struct {
  Npp32u nTotalImagePixelContourCount, nLongestImageContourPixelCount;
} NppiContourTotalsInfo;

#endif

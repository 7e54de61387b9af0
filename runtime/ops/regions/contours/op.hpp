// The three steps from labels to contours, and the sizes of their lists.
#pragma once

#include "ops/regions/contours/info.hpp"
#include "ops/regions/contours/lists.hpp"

namespace pixmill {

// NPP's lists have a few entries to spare, and programs may count on that.
inline void info_list_size(Value<Npp32u> labels, Pointer<Npp32u> bytes) {
  const Index entries = Index{labels.value} + regions::spare_infos + 1;
  regions::answer_bytes(entries * Index{sizeof(NppiCompressedMarkerLabelsInfo)}, labels.name,
                        bytes);
}

inline void geometry_lists_size(Value<Npp32u> pixels, Pointer<Npp32u> bytes) {
  const Index entries = Index{pixels.value} + 4;
  regions::answer_bytes(entries * Index{sizeof(NppiContourPixelGeometryInfo)}, pixels.name, bytes);
}

inline void segment_list_size(Pointer<Npp32u> /*counts*/, Value<Npp32u> /*pixels*/,
                              Value<Npp32u> labels, Value<Npp32u> /*first*/, Value<Npp32u> /*last*/,
                              Pointer<Npp32u> bytes) {
  const Index entries = Index{labels.value} + 1;
  regions::answer_bytes(entries * Index{sizeof(NppiContourBlockSegment)}, labels.name, bytes);
}

}  // namespace pixmill

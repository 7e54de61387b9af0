#include "skeletons/pixels/job.hpp"

namespace pixmill {

void PlaneList::check(const Format& format, const FittedRoi& roi, int element_bytes) const {
  for (int p = 0; p < format.planes; ++p) {
    const Plane& plane = planes_[p];
    const NppiSize size = format.lead(p).across > 1 ? roi.chroma_size() : roi.size();
    require_pointer(plane.name, plane.data);
    require_step(plane.step_name, plane.step, format.elements(p, size.width) * element_bytes,
                 plane.alignment, plane.rows);
    require_aligned(plane.name, plane.data, plane.alignment);
  }
}

int PlaneList::frame_stride(int plane, const Format& format, const FittedRoi& roi,
                            int element_bytes) const {
  const Samples lead = format.lead(plane);
  const NppiSize size = lead.across > 1 ? roi.chroma_size() : roi.size();
  return frames::view_stride(planes_[plane].name, planes_[plane].data,
                             format.elements(plane, size.width) * element_bytes,
                             divide_up<int>(size.height, lead.down));
}

}  // namespace pixmill

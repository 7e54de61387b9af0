#include "skeletons/pixels/odd_sizes.hpp"

#include "core/convention.hpp"

namespace pixmill {
namespace {

NppiSize block_of(OddSizes::Needs needs, const Format& from, const Format& to) {
  switch (needs) {
    case OddSizes::Needs::nothing:
      return {1, 1};
    case OddSizes::Needs::even_width:
      return {2, 1};
    case OddSizes::Needs::even_height:
      return {1, 2};
    default:
      return {to.across() > 1 ? to.across() : from.across(), greater(from.down(), to.down())};
  }
}

}  // namespace

FittedRoi::FittedRoi(const Roi& roi, OddSizes rule, const Format& from, const Format& to)
    : roi_(roi), block_(block_of(rule.needs, from, to)), size_(roi.size), chroma_size_(roi.size) {
  const NppiSize whole{size_.width - size_.width % block_.width,
                       size_.height - size_.height % block_.height};
  if (whole.width == size_.width && whole.height == size_.height) return;
  const bool lacks_chroma = from.has_packed_pairs() && size_.width == 1;
  if (follows(convention::odd_packed_widths) && !lacks_chroma) return;
  if (follows(convention::odd_nv12_widths)) return;
  if (follows(convention::quiet_odd_jpeg)) rule.otherwise = OddSizes::Otherwise::trims_quietly;
  // Like an empty ROI, one that is trimmed to nothing is a plain success.
  const bool has_whole_block = whole.width > 0 && whole.height > 0;
  switch (rule.otherwise) {
    using enum OddSizes::Otherwise;
    case trims:
      warns_ = has_whole_block;
      [[fallthrough]];
    case trims_quietly:
      size_ = chroma_size_ = whole;
      break;
    case trims_height:
      size_.height = chroma_size_.height = whole.height;
      [[fallthrough]];
    case warns:
      warns_ = has_whole_block;
      break;
    case trims_chroma_only:
      chroma_size_ = whole;
      break;
    case writes_nothing:
      report(NPP_DOUBLE_SIZE_WARNING, "nothing was converted");
    case fails:
      report(NPP_SIZE_ERROR, "nothing was converted");
  }
}

void FittedRoi::warn() const {
  if (!warns_) return;
  const bool trimmed = size_.width < roi_.size.width || size_.height < roi_.size.height;
  report(NPP_DOUBLE_SIZE_WARNING, trimmed ? "the remainder was left out" : "all was converted");
}

void FittedRoi::report(NppStatus status, const char* outcome) const {
  fail(status, "%s = {%d, %d} is no multiple of {%d, %d}, as subsampled chroma needs: %s",
       roi_.name, roi_.size.width, roi_.size.height, block_.width, block_.height, outcome);
}

}  // namespace pixmill

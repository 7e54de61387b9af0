// What a conversion does when its ROI is no whole number of chroma blocks. NPP's functions disagree
// with each other, so each variant in the specs names its rule.
#pragma once

#include "core/formats.hpp"
#include "core/operands.hpp"
#include "core/status.hpp"

namespace pixmill {

struct OddSizes {
  enum class Needs { nothing, even_width, even_height, whole_blocks };
  enum class Otherwise {
    trims,
    trims_height,
    trims_quietly,
    trims_chroma_only,
    warns,
    writes_nothing,
    fails
  };

  Needs needs = Needs::whole_blocks;
  Otherwise otherwise = Otherwise::trims;
};

inline constexpr OddSizes any_size{OddSizes::Needs::nothing};
inline constexpr OddSizes trim_height{OddSizes::Needs::even_height};
inline constexpr OddSizes trim_quietly{.otherwise = OddSizes::Otherwise::trims_quietly};
inline constexpr OddSizes trim_chroma{.otherwise = OddSizes::Otherwise::trims_chroma_only};
inline constexpr OddSizes skip_odd_size{.otherwise = OddSizes::Otherwise::writes_nothing};
inline constexpr OddSizes skip_odd_width{OddSizes::Needs::even_width,
                                         OddSizes::Otherwise::writes_nothing};
inline constexpr OddSizes refuse_odd_width{OddSizes::Needs::even_width, OddSizes::Otherwise::fails};
inline constexpr OddSizes refuse_odd_size{.otherwise = OddSizes::Otherwise::fails};
inline constexpr OddSizes only_warn{.otherwise = OddSizes::Otherwise::warns};
inline constexpr OddSizes warn_and_trim_height{.otherwise = OddSizes::Otherwise::trims_height};

// The part of an ROI that a rule lets through.
class FittedRoi {
 public:
  // Fails where the rule writes nothing.
  FittedRoi(const Roi& roi, OddSizes rule, const Format& from, const Format& to);

  NppiSize size() const { return size_; }
  // Of the area whose chroma is converted.
  NppiSize chroma_size() const { return chroma_size_; }

  // Fails with the warning, if there is one.
  void warn() const;

 private:
  [[noreturn]] void report(NppStatus status, const char* outcome) const;

  Roi roi_;
  NppiSize block_;
  NppiSize size_;
  NppiSize chroma_size_;
  bool warns_ = false;
};

}  // namespace pixmill

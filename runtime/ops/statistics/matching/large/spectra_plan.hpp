// How a match lays whole spectra out in scratch, for the functions that have some.
//
// The source is cut into strips that overlap by a template. Each row of a strip has a spectrum, and
// those lie bin by bin, so that a column of one bin is contiguous.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

struct SpectraPlan {
  static constexpr int bins = 256;
  static constexpr int bin_bytes = 2 * sizeof(double);
  static constexpr int row_group = 8;
  static constexpr int alignment = 256;

  NppiSize results;
  int strip_width;  // of results
  int strips;
  int rows;  // of a strip
  // A column's transform is short, so a tall template is taken in pieces.
  int pieces;
  int piece_height;
  int pattern_rows;

  // The template must fit in the source, and be one that repays() this.
  SpectraPlan(NppiSize source, NppiSize pattern)
      : results{source.width - pattern.width + 1, source.height - pattern.height + 1},
        strip_width(2 * bins + 1 - pattern.width),
        strips(divide_up(results.width, strip_width)),
        rows(round_up(source.height, row_group)),
        pieces(pattern.height <= 3 * bins / 4 ? 1 : divide_up(pattern.height, bins / 2)),
        piece_height(divide_up(pattern.height, pieces)),
        pattern_rows(round_up(pattern.height, row_group)) {}

  // Below these areas the tensor cores, or the plain kernel, are faster on an H100.
  static bool repays(NppiSize source, NppiSize pattern, bool has_bytes) {
    const auto [width, height] = pattern;
    if (width > source.width || height > source.height || width > 3 * bins / 2) return false;
    if (Index{width} * height < (has_bytes ? 72 * 72 : 16 * 16)) return false;
    // A strip costs the same however little of it a narrow source fills.
    return source.height <= 1 << 24 && (source.width >= bins || source.height <= 4096);
  }

  // Offsets in bytes, of each part in turn. The first holds a few flags.
  static constexpr Index source_spectra = alignment;
  Index pattern_spectra() const { return source_spectra + column_bytes(Index{strips} * rows); }
  Index piece_spectra() const { return pattern_spectra() + column_bytes(pattern_rows); }
  Index products() const { return piece_spectra() + column_bytes(Index{pieces} * bins); }
  Index end() const { return products() + Index{results.width} * results.height * sizeof(double); }

 private:
  static Index column_bytes(Index length) { return length * bins * bin_bytes; }
};

// Marks the functions whose scratch is for spectra.
struct SpectraInScratch {};
inline constexpr SpectraInScratch spectra_in_scratch;

template <class T>
void spectra_bytes(const Roi& source, Value<NppiSize> pattern, Pointer<std::size_t> bytes) {
  require_size(pattern.name, pattern.value);
  *bytes.data = SpectraPlan::repays(source.size, pattern.value, sizeof(T) == 1)
                    ? SpectraPlan(source.size, pattern.value).end() + SpectraPlan::alignment
                    : 1;
}

}  // namespace pixmill

// Naive interpolation in double, for the references of the resizes and warps.
//
// pixmill finds positions and sums in float. So a position comes with the most that rounding can
// have moved it, and a pixel gets the bounds of what it can then be.
#pragma once

#include "harness/draft.hpp"

namespace harness {

// Along one axis of the source, whose pixels' centres are the whole numbers.
struct Position {
  double at;
  double doubt = 0;
};

// The doubt in a float that is summed from terms of this total magnitude.
inline double doubt_in(double terms) { return terms * 0x1p-22; }

// Whether a float multiplies it by a pixel's number, and adds such products, without rounding.
bool is_short(double coefficient);

struct SourceAxis {
  double lowest;        // A pixel is written if its position lies from here
  double highest;       // to here, both included.
  int first;            // Taps stop at this pixel
  int last;             // and at this one.
  double least = -1e9;  // A position before this moves up to it.
  double span = 1;      // of a destination pixel, from its position on, for super-sampling
};

// For an end that is not included.
double just_before(double end);

// Three lobes, as straight lines between samples 0.01 apart.
double lanczos(double distance);

// One plane, or one image of a batch.
class Sampler {
 public:
  Sampler(const Case& call, std::size_t plane, SourceAxis x, SourceAxis y);

  // `may_stay` says that the pixel can also be left as it was.
  void write(Array& destination, NppiPoint pixel, Position x, Position y, bool may_stay = false);

 private:
  struct Tap {
    int pixel;
    double weight;
  };

  void find_taps(std::vector<Tap>& taps, int mode, const SourceAxis& axis, double at) const;
  bool find_window(double x, double y);
  Bounds blend(int channel, double doubt) const;

  int mode_;
  SourceAxis x_;
  SourceAxis y_;
  NppiSize size_;
  Depth depth_;
  int channels_;
  int computed_;
  Numbers source_;
  std::vector<Tap> across_;
  std::vector<Tap> down_;
};

}  // namespace harness

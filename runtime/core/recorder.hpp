// How a job tells an open fusion scope what it would do. runtime/fusion/ implements it.
//
// A job that can fuse has a `describe(job, recorder)` in namespace fusion. That adds one stage or
// two, each with its inputs and then its outputs. A stage is plain data for the kernel, with
//   template <int Pixels, int... Constants, class Block> auto start(Block) const
// which gives a callable on a Place, those inputs and those outputs (core/segment.hpp).
#pragma once

#include <initializer_list>
#include <typeinfo>

#include "core/aperture.hpp"
#include "core/segment.hpp"

#ifndef __CUDACC_RTC__
namespace pixmill::fusion {

// Of a plane. Each of its pixels may stand for `across` by `down` of the image's.
struct Form {
  int element_bytes;
  int channels;
  int width, height;  // of the image
  int across = 1;
  int down = 1;

  int pixel_bytes() const { return element_bytes * channels; }
  bool is_subsampled() const { return across > 1; }
  bool operator==(const Form&) const = default;
};

struct Plane {
  View<const Npp8u> view;
  Form form;

  template <class T>
  Plane(View<T> view, NppiSize size, int channels, int across = 1, int down = 1)
      : view(view.template as<const Npp8u>()),
        form{sizeof(T), channels, size.width, size.height, across, down} {}
};

// Whether a window's rows reach past the thread's own pixels. If not, the stage works down each
// column first, and has the window widen those results.
enum class Rows { widened, own_columns };

enum class Writes {
  all,
  all_but_alpha,
  scratch,  // which only the job's next stage reads
};

struct Tally {
  int state_bytes;
  int channels;
  FramePointer<Npp8u> scratch;
  std::size_t scratch_bytes;
};

class Recorder {
 public:
  // The call's, or empty.
  NppiSize roi{};

  // `work` is about the instructions that a pixel takes.
  template <class Data>
  void add_stage(const Data& data, NppiSize size, int work, std::initializer_list<int> constants) {
    add_stage(typeid(Data), &data, sizeof data, alignof(Data), size, work, constants);
  }

  virtual void add_constant(int constant) = 0;

  // The stage gets a Segment.
  virtual void read(const Plane& plane) = 0;
  // It gets a Window (fusion/window.cuh). The plane and the border count from the ROI.
  virtual void read_window(const Plane& plane, Aperture aperture, Border border,
                           const std::type_info& entry, Rows rows) = 0;
  // It gets a function from (x, y) to one pixel's Segment, which it calls so often for each pixel.
  virtual void read_anywhere(const Plane& plane, int taps) = 0;
  // The same, for the pixels of its destination that it leaves as they are.
  virtual void read_kept(const Plane& plane) = 0;
  virtual void write(const Plane& plane, Writes writes = Writes::all) = 0;
  // Its callable also has what fusion/measures.cuh asks for.
  virtual void measure(const Tally& tally) = 0;
  // Its segments must start at an even column, and hold whole pairs.
  virtual void need_pairs() = 0;
  // The call runs alone. `why` ends the sentence that says so.
  virtual void decline(const char* why) = 0;

 protected:
  ~Recorder() = default;

  virtual void add_stage(const std::type_info& type, const void* data, int bytes, int alignment,
                         NppiSize size, int work, std::initializer_list<int> constants) = 0;
};

// The widest that a segment can hold.
template <class... T>
inline constexpr bool fit_segments = ((sizeof(T) <= sizeof(Npp64u)) && ...);

}  // namespace pixmill::fusion
#endif

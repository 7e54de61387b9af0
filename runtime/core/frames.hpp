// Frames at a stride: one call on many images of one size, as pixmillBatch() asks.
//
// A job that `takes_frames` is built once, and its views and results carry their strides. Each of
// its launches then has the frames on the grid's z. Any other job is built and run for each frame.
#pragma once

#include "core/view.hpp"

namespace pixmill {
namespace frames {

// How many the running call's launches cover: 1, outside a batch.
int in_launch();

// What a job that has just been built is for.
enum class Share { lone_call, rehearsal, frames_together, frame_in_turn };
Share share_of_batch();

// A job asks for the stride of each array that its kernels will follow from frame to frame, and
// says how much of it one frame takes. Outside a batch the answer is 0. Without a name, the pointer
// finds the array. Rows of 0 are the ROI's.
int view_stride(const char* name, const void* data, Index row_bytes, int rows = 0);
Index pointer_stride(const char* name, const void* data, Index elements);

// For a job that finds, as it is built, that its kernels cannot follow these strides.
void take_in_turn();

// While it lasts, launches cover this many frames.
class Covering {
 public:
  explicit Covering(int frames);
  ~Covering();
  Covering(const Covering&) = delete;
  Covering& operator=(const Covering&) = delete;

 private:
  int frames_;
};

struct AsOne : Covering {
  explicit AsOne(bool is_so) : Covering(is_so ? 1 : in_launch()) {}
};

// Frames that lie end to end are one tall image to a pointwise job, and rows that do are fewer and
// longer ones. Small frames would otherwise leave most lanes idle.
class Stack {
 public:
  explicit Stack(int height) : frames_(in_launch()), height_(height) {}

  template <class T>
  void consider(View<T> view, Index row_bytes) {
    consider(view.step, view.frame_stride, row_bytes);
  }

  // Of the whole. False if the frames must stay apart.
  bool holds() const;
  int rows_in_row() const;
  int height() const { return frames_ * height_ / rows_in_row(); }

  template <class T>
  void apply(View<T>& view) const {
    view = {view.data, view.step * rows_in_row()};
  }

 private:
  void consider(int step, int frame_stride, Index row_bytes);

  int frames_;
  int height_;
  Index longest_row_ = 0;
  bool frames_touch_ = true;
  bool rows_touch_ = true;
};

}  // namespace frames

// Where a result or scratch lies in the frame that a block works on.
template <class T>
struct FramePointer {
  T* first = nullptr;
  Index stride = 0;  // in bytes

  PIXMILL_SHARED explicit operator bool() const { return first != nullptr; }
  PIXMILL_SHARED T& operator[](Index i) const { return get()[i]; }

  PIXMILL_SHARED T* get() const {
#ifdef __CUDA_ARCH__
    return reinterpret_cast<T*>(reinterpret_cast<char*>(first) + stride * blockIdx.z);
#else
    return first;
#endif
  }
};

template <class Job>
bool takes_frames([[maybe_unused]] const Job& job) {
  if constexpr (requires { job.takes_frames(); }) {
    return job.takes_frames();
  } else if constexpr (requires { Job::takes_frames; }) {
    return Job::takes_frames;
  } else if constexpr (requires { job.op; }) {
    return takes_frames(job.op);
  } else {
    return false;
  }
}

}  // namespace pixmill

// Turns an op on two images into one on an image and a constant for each channel.
#pragma once

#include "core/operands.hpp"

namespace pixmill {

template <class Op, class Call = decltype(&Op::operator())>
class WithConstant;

// The constant is the op's second operand. A Pointer to it is into the stream's memory.
template <class Op, class Out, class T, class Constant>
class WithConstant<Op, Out (Op::*)(T, Constant) const> {
 public:
  template <class Given, class... Rest>
  explicit WithConstant(const PerChannel<Given>& constants, const Rest&... rest)
      : op_(rest...), constants_(constants) {}

  template <class Given, class... Rest>
  explicit WithConstant(const Pointer<Given>& constants, const Rest&... rest)
      : op_(rest...), to_load_(constants.data) {}

  void adopt(const Layout& layout) { count_ = layout.computed; }

  PIXMILL_SHARED bool has_loads() const { return to_load_ != nullptr; }
  PIXMILL_SHARED void load() {
    if (to_load_ == nullptr) return;
    for (int c = 0; c < 4; ++c) constants_.set(c, to_load_[c < count_ ? c : 0]);
  }

  bool is_unscaled() const
    requires requires(Op op) { op.is_unscaled(); }
  {
    return op_.is_unscaled();
  }
  PIXMILL_SHARED void assume_unscaled(bool is_so) { op_.assume_unscaled(is_so); }

  PIXMILL_SHARED Out operator()(Channel c, T value) const { return op_(value, constants_[c]); }

 private:
  Op op_;
  ChannelValues<Constant> constants_;
  const Constant* to_load_ = nullptr;
  int count_ = 0;
};

template <class Op, class Call = decltype(&Op::operator())>
struct Swapped;

template <class Op, class Out, class A, class B>
struct Swapped<Op, Out (Op::*)(A, B) const> {
  Op op;

  template <class... Given>
  explicit Swapped(const Given&... given) : op(given...) {}
  PIXMILL_SHARED Out operator()(B b, A a) const { return op(a, b); }
};

}  // namespace pixmill

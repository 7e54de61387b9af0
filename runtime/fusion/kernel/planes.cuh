// Moves segments between memory and a fused kernel's registers.
#pragma once

#include "fusion/kernel/tile.cuh"

namespace pixmill::fusion {

// A plane's Form, and the bytes that one access to it may move.
template <int ElementBytes, int Channels, int Across, int Down, int AccessBytes>
struct PlaneOf {
  using Element = Bits<ElementBytes>;
  static constexpr int across = Across;
  static constexpr int down = Down;
  static constexpr int access_bytes = AccessBytes;

  template <int Pixels>
  using Holding = Segment<ElementBytes, divide_up(Pixels, Across) * Channels>;

  Npp8u* origin;  // of this block's frame
  int step;

  __device__ explicit PlaneOf(const View<Npp8u>& view) : PlaneOf(view.at(0, 0), {}) {}

  __device__ static int elements(int pixels) {
    return static_cast<unsigned>(pixels) / Across * Channels;
  }

  __device__ Element* row(int y) const {
    const auto own = static_cast<int>(static_cast<unsigned>(y) / Down);
#ifdef __CUDA_ARCH__
    return reinterpret_cast<Element*>(origin + wide_product(own, step));
#else
    return reinterpret_cast<Element*>(origin + Index{own} * step);
#endif
  }

  __device__ Element* at(int x, int y) const { return row(y) + static_cast<unsigned>(elements(x)); }

  // The same plane, from a column on.
  __device__ PlaneOf from(int x) const {
    return PlaneOf({reinterpret_cast<Npp8u*>(at(x, 0)), step}, {});
  }

 private:
  __device__ PlaneOf(View<Npp8u> view, std::true_type /*is_in_frame*/)
      : origin(pinned(view).data), step(view.step) {}
};

// A segment as it lies in memory: in words, unless it cannot move in them.
template <class Plane, int Pixels>
class Stored {
  using Element = typename Plane::Element;
  using Whole = typename Plane::template Holding<Pixels>;
  static constexpr int bytes = sizeof(Whole);
  static constexpr int access_bytes = lesser(Plane::access_bytes, bytes & -bytes);
  static constexpr bool is_packed = access_bytes >= 4 && sizeof(Element) < 4;
  using Unit = std::conditional_t<is_packed, Npp32u, Element>;
  static constexpr int in_unit = sizeof(Unit) / sizeof(Element);
  static constexpr int units = bytes / sizeof(Unit);
  static constexpr int in_access =
      is_packed || sizeof(Element) >= 4 ? access_bytes / sizeof(Unit) : 1;

  struct alignas(in_access * sizeof(Unit)) Access {
    Unit unit[in_access];
  };

 public:
  Stored() = default;

  __device__ explicit Stored(const Whole& segment) {
#pragma unroll
    for (int u = 0; u < units; ++u) {
      const Element* first = &segment.bits[u * in_unit];
      if constexpr (in_unit == 4) {
        unit(u) = __byte_perm(__byte_perm(first[0], first[1], 0x40),
                              __byte_perm(first[2], first[3], 0x40), 0x5410);
      } else if constexpr (in_unit == 2) {
        unit(u) = __byte_perm(first[0], first[1], 0x5410);
      } else {
        unit(u) = first[0];
      }
    }
  }

  __device__ Whole unpacked() const {
    Whole segment;
#pragma unroll
    for (int i = 0; i < Whole::count; ++i) {
      Unit value = accesses_[i / in_unit / in_access].unit[i / in_unit % in_access];
      if constexpr (is_packed) {
        value = __byte_perm(value, 0, in_unit == 4 ? 0x4440 + i % 4 : 0x4410 + i % 2 * 0x22);
        __builtin_assume(value <= highest<Element>);
      }
      segment.bits[i] = static_cast<Element>(value);
    }
    return segment;
  }

  __device__ void load(const Element* where) {
#pragma unroll
    for (int i = 0; i < units / in_access; ++i)
      accesses_[i] = reinterpret_cast<const Access*>(where)[i];
  }

  __device__ void store(Element* where) const {
#pragma unroll
    for (int i = 0; i < units / in_access; ++i) reinterpret_cast<Access*>(where)[i] = accesses_[i];
  }

 private:
  __device__ Unit& unit(int u) { return accesses_[u / in_access].unit[u % in_access]; }

  Access accesses_[units / in_access];
};

template <class Plane>
__device__ __forceinline__ auto load_pixel(const Plane& plane, int x, int y) {
  Stored<Plane, 1> pixel;
  pixel.load(plane.at(x, y));
  return pixel.unpacked();
}

// A lane's segments of one row after another, each fetched `Ahead` rows before it is used.
// Rows past the image repeat its edge.
template <class Tile, class Plane, int Ahead, int Prefetch>
class Load {
  using Row = Stored<Plane, Tile::pixels>;

 public:
  __device__ Load(const Tile& tile, Plane plane, int first_row, int end_row)
      : column_(plane.from(tile.loaded_x())),
        last_(lesser(end_row, tile.size.height) - 1),
        elements_(Plane::elements(lesser(tile.size.width - tile.loaded_x(), Tile::pixels))) {
#pragma unroll
    for (int i = 0; i < Ahead; ++i) rows_[i] = fetch(first_row + i);
#pragma unroll
    for (int i = Ahead; i < Prefetch; ++i) prefetch(first_row + i);
  }

  __device__ auto operator()(int y) {
    const auto segment = rows_[0].unpacked();
#pragma unroll
    for (int i = 1; i < Ahead; ++i) rows_[i - 1] = rows_[i];
    rows_[Ahead - 1] = fetch(y + Ahead);
    if (Prefetch > Ahead) prefetch(y + Prefetch);
    return segment;
  }

 private:
  __device__ auto* row(int y) const { return column_.row(greater(lesser(y, last_), 0)); }

  __device__ void prefetch([[maybe_unused]] int y) const {
#ifdef __CUDA_ARCH__
    asm volatile("prefetch.global.L2 [%0];" ::"l"(row(y)));
#endif
  }

  __device__ Row fetch(int y) const {
    typename Plane::template Holding<Tile::pixels> part{};
    if (Tile::is_ragged && elements_ < part.count) {
#pragma unroll
      for (int i = 0; i < part.count; ++i) {
        if (i < elements_) part.bits[i] = row(y)[i];
      }
      return Row(part);
    }
    Row whole;
    whole.load(row(y));
    return whole;
  }

  Plane column_;
  int last_;
  int elements_;
  Row rows_[Ahead];
};

template <class Tile, class Plane>
class Store {
 public:
  __device__ Store(const Tile& tile, Plane plane) : column_(plane.from(tile.loaded_x())) {}

  // A row that two of the image's share is stored with the second.
  template <class Whole>
  __device__ void operator()(Place at, const Whole& segment) const {
    if (at.owned == 0 || (Plane::down == 2 && at.y % 2 == 0)) return;
    auto* where = column_.row(at.y);
    if (!Tile::is_ragged || at.owned == Tile::pixels)
      return Stored<Plane, Tile::pixels>(segment).store(where);
#pragma unroll
    for (int i = 0; i < Whole::count; ++i) {
      if (i < Plane::elements(at.owned)) where[i] = segment.bits[i];
    }
  }

 private:
  Plane column_;
};

template <class Whole>
__device__ __forceinline__ void keep_alpha(Whole& segment, const Whole& old) {
#pragma unroll
  for (int i = 3; i < Whole::count; i += 4) segment.bits[i] = old.bits[i];
}

// Holds a result back, until a stage that waited for rows below it has caught up.
template <class Whole, int Rows>
class Delay {
 public:
  __device__ Whole operator()(const Whole& newest) {
    const Whole oldest = rows_[0];
#pragma unroll
    for (int i = 1; i < Rows; ++i) rows_[i - 1] = rows_[i];
    rows_[Rows - 1] = newest;
    return oldest;
  }

 private:
  Whole rows_[Rows]{};
};

}  // namespace pixmill::fusion

// Numbers of any depth, packed tightly: an image, a table, or the fields of a value.
#pragma once

#include <cstddef>
#include <optional>
#include <stdexcept>
#include <vector>

#include "harness/catalogue.hpp"

namespace harness {

std::size_t size_of(Depth depth);
bool is_float(Depth depth);
double lowest(Depth depth);
double highest(Depth depth);

// The numbers from `low` to `high`. With both ends infinite, NaN too.
struct Bounds {
  long double low;
  long double high;
};

struct Array {
  Depth depth;
  NppiSize size;
  int channels;
  NppiPoint origin{};  // the pixel that the function's pointer points to
  // All rows or, in a benchmark, the first few, which then repeat down the image.
  std::vector<std::byte> bytes;
  // Empty, unless a reference has called allow().
  std::vector<std::optional<Bounds>> allowed;

  Array(Depth depth, NppiSize size, int channels = 1, int stored_rows = -1);
  Array(Depth depth, std::span<const double> numbers, int rows = 1, int channels = 1);

  std::size_t count() const { return bytes.size() / size_of(depth); }
  std::size_t pixel_bytes() const { return channels * size_of(depth); }
  std::size_t row_bytes() const { return size.width * pixel_bytes(); }
  int stored_rows() const { return static_cast<int>(bytes.size() / row_bytes()); }

  double operator[](std::size_t index) const;
  // Integers truncate toward zero and saturate, and take NaN as 0.
  void set(std::size_t index, double value);
  // The same without losing the low bits of a 64-bit integer.
  long double exact(std::size_t index) const;
  void set_exact(std::size_t index, long double value);
  // For a reference whose formula leaves the last bits open: any number between the two is right,
  // whatever the op's tolerance. Each end is converted as by set(), and NaN asks for NaN.
  void allow(std::size_t index, Bounds bounds);

  // From the origin.
  std::size_t index(int x, int y, int channel = 0) const {
    x += origin.x;
    y += origin.y;
    if (x < 0 || x >= size.width || y < 0 || y >= size.height) {
      throw std::out_of_range("pixel outside the array");
    }
    return (static_cast<std::size_t>(y) * size.width + x) * channels + channel;
  }
  double at(int x, int y, int channel = 0) const { return (*this)[index(x, y, channel)]; }
};

}  // namespace harness

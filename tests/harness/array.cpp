#include "harness/array.hpp"

#include <cmath>
#include <limits>
#include <stdexcept>
#include <type_traits>

namespace harness {
namespace {

// Before GCC 13, C++ on Arm has it under another name.
#ifdef __aarch64__
using Float16 = __fp16;
#else
using Float16 = _Float16;
#endif

// With the limits that std::numeric_limits lacks for it.
struct Half {
  Float16 value;
  Half(double number = 0) : value(static_cast<Float16>(number)) {}
  operator double() const { return value; }
};

template <class Visitor>
auto with_type(Depth depth, Visitor visit) {
  // clang-format off
  switch (depth) {
    case Depth::k8u: return visit(Npp8u{});
    case Depth::k8s: return visit(Npp8s{});
    case Depth::k16u: return visit(Npp16u{});
    case Depth::k16s: return visit(Npp16s{});
    case Depth::k32u: return visit(Npp32u{});
    case Depth::k32s: return visit(Npp32s{});
    case Depth::k64u: return visit(Npp64u{});
    case Depth::k64s: return visit(Npp64s{});
    case Depth::k16f: return visit(Half{});
    case Depth::k32f: return visit(Npp32f{});
    case Depth::k64f: return visit(Npp64f{});
  }
  // clang-format on
  throw std::logic_error("unknown depth");
}

template <class T, class Real>
T convert(Real value) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_integral_v<T>) {
    if (std::isnan(value)) return 0;
    if (value <= static_cast<Real>(Limits::lowest())) return Limits::lowest();
    if (value >= static_cast<Real>(Limits::max())) return Limits::max();
  }
  return static_cast<T>(value);
}

template <class Real>
Real load(const Array& array, std::size_t index) {
  return with_type(array.depth, [&]<class T>(T) -> Real {
    return read_as<T>(&array.bytes.at(index * sizeof(T)));
  });
}

template <class Real>
void store(Array& array, std::size_t index, Real value) {
  with_type(array.depth, [&]<class T>(T) {
    const T converted = convert<T>(value);
    std::memcpy(&array.bytes.at(index * sizeof(T)), &converted, sizeof(T));
  });
}

}  // namespace

std::size_t size_of(Depth depth) {
  return with_type(depth, []<class T>(T) { return sizeof(T); });
}

bool is_float(Depth depth) {
  return with_type(depth, []<class T>(T) { return !std::is_integral_v<T>; });
}

double lowest(Depth depth) {
  return with_type(depth, []<class T>(T) -> double { return std::numeric_limits<T>::lowest(); });
}

double highest(Depth depth) {
  return with_type(depth,
                   []<class T>(T) { return static_cast<double>(std::numeric_limits<T>::max()); });
}

Array::Array(Depth depth, NppiSize size, int channels, int stored_rows)
    : depth(depth), size(size), channels(channels) {
  bytes.resize(row_bytes() * (stored_rows < 0 ? size.height : stored_rows));
}

Array::Array(Depth depth, std::span<const double> numbers, int rows, int channels)
    : Array(depth, {static_cast<int>(numbers.size()) / rows / channels, rows}, channels) {
  if (count() != numbers.size())
    throw std::invalid_argument("the numbers do not fill whole pixels");
  for (std::size_t i = 0; i < numbers.size(); ++i) set(i, numbers[i]);
}

double Array::operator[](std::size_t index) const { return load<double>(*this, index); }
void Array::set(std::size_t index, double value) { store(*this, index, value); }
long double Array::exact(std::size_t index) const { return load<long double>(*this, index); }
void Array::set_exact(std::size_t index, long double value) { store(*this, index, value); }

void Array::allow(std::size_t index, Bounds bounds) {
  allowed.resize(count());
  set_exact(index, bounds.high);
  const long double high = exact(index);
  set_exact(index, bounds.low);
  allowed[index] = {exact(index), high};
}

}  // namespace harness

// The same numbers on every platform, which the standard distributions do not promise.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace harness {

// FNV-1a.
inline std::uint64_t digest(std::span<const std::byte> bytes,
                            std::uint64_t state = 0xCBF29CE484222325) {
  for (const std::byte byte : bytes) state = (state ^ static_cast<unsigned>(byte)) * 0x100000001B3;
  return state;
}

// SplitMix64.
class Random {
 public:
  Random(std::string_view name, std::uint64_t seed)
      : state_(digest(std::as_bytes(std::span(name))) + seed * 0xD1342543DE82EF95) {}

  std::uint64_t bits() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9;
    z = (z ^ z >> 27) * 0x94D049BB133111EB;
    return z ^ z >> 31;
  }

  // Both ends included.
  int integer(int low, int high) {
    return static_cast<int>(low +
                            static_cast<std::int64_t>(bits() % (std::int64_t{high} - low + 1)));
  }

  double real(double low, double high) {
    return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53;
  }

  template <class Options>
  auto pick(const Options& options) {
    return options[bits() % std::size(options)];
  }

 private:
  std::uint64_t state_;
};

}  // namespace harness

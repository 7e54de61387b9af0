// From <array>, <optional>, <tuple> and <variant>. Only an array lies in memory as the host's does,
// so the others may be named by an op's host code, but cannot be its members.
#pragma once

#ifdef __CUDACC_RTC__
#include "fusion/kernel/standard/traits.hpp"

// clang-format off
namespace std {

template <class T, size_t N> struct array {
  T items[N];

  static constexpr size_t size() { return N; }
  constexpr T& operator[](size_t i) { return items[i]; }
  constexpr const T& operator[](size_t i) const { return items[i]; }
  constexpr T* data() { return items; }
  constexpr const T* data() const { return items; }
  constexpr T* begin() { return items; }
  constexpr T* end() { return items + N; }
  constexpr const T* begin() const { return items; }
  constexpr const T* end() const { return items + N; }
};

// Too large for any stage to pass the check of its size.
template <class T> struct optional {
  char not_for_the_gpu[4096];

  optional();
  optional(T value);
  explicit operator bool() const;
  const T& operator*() const;
};

template <class... T> struct tuple {
  char not_for_the_gpu[4096];

  tuple(T... members);
};
template <class Function, class Tuple> void apply(Function function, Tuple&& members);

template <size_t I, class Tuple> struct tuple_element;
template <size_t I, class First, class... Rest>
struct tuple_element<I, tuple<First, Rest...>> : tuple_element<I - 1, tuple<Rest...>> {};
template <class First, class... Rest>
struct tuple_element<0, tuple<First, Rest...>> : type_identity<First> {};
template <size_t I, class Tuple> using tuple_element_t = typename tuple_element<I, Tuple>::type;

struct monostate {};
template <class... T> struct variant {
  char not_for_the_gpu[4096];

  template <class Chosen, class... Given> void emplace(const Given&... given);
  size_t index() const;
};
template <class Function, class Variant> void visit(Function function, Variant&& variant);

}  // namespace std
// clang-format on
#endif

// From <cstddef>, <cstdint>, <type_traits>, <concepts> and <utility>.
#pragma once

#ifdef __CUDACC_RTC__
// clang-format off
#define __extension__
#define offsetof(type, member) __INTADDR__(&static_cast<type*>(nullptr)->member)

using int8_t = signed char;    using uint8_t = unsigned char;
using int16_t = short;         using uint16_t = unsigned short;
using int32_t = int;           using uint32_t = unsigned;
using int64_t = long;          using uint64_t = unsigned long;
using intptr_t = long;         using uintptr_t = unsigned long;

namespace std {

using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::intptr_t, ::ptrdiff_t;
using ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t, ::uintptr_t, ::size_t;
enum class byte : unsigned char {};

template <class T, T Value> struct integral_constant {
  static constexpr T value = Value;
  constexpr operator T() const { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;

template <bool, class A, class> struct conditional : type_identity<A> {};
template <class A, class B> struct conditional<false, A, B> : type_identity<B> {};
template <bool Is, class A, class B> using conditional_t = typename conditional<Is, A, B>::type;

template <class T> struct remove_const : type_identity<T> {};
template <class T> struct remove_const<const T> : type_identity<T> {};
template <class T> using remove_const_t = typename remove_const<T>::type;
template <class T> using remove_cv_t = remove_const_t<T>;

template <class T> struct remove_cvref : remove_const<T> {};
template <class T> struct remove_cvref<T&> : remove_const<T> {};
template <class T> struct remove_cvref<T&&> : remove_const<T> {};
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

template <class A, class B> inline constexpr bool is_same_v = false;
template <class T> inline constexpr bool is_same_v<T, T> = true;
template <class T> inline constexpr bool is_const_v = !is_same_v<T, remove_const_t<T>>;
template <class T> inline constexpr bool is_pointer_v = false;
template <class T> inline constexpr bool is_pointer_v<T*> = true;
template <class T> inline constexpr size_t extent_v = 0;
template <class T, size_t N> inline constexpr size_t extent_v<T[N]> = N;

template <class T, class... Options>
inline constexpr bool is_among = (is_same_v<remove_const_t<T>, Options> || ...);
template <class T> inline constexpr bool is_void_v = is_among<T, void>;
template <class T> inline constexpr bool is_floating_point_v = is_among<T, float, double>;
template <class T> inline constexpr bool is_unsigned_v =
    is_among<T, bool, uint8_t, uint16_t, uint32_t, uint64_t, unsigned long long>;
template <class T> inline constexpr bool is_integral_v =
    is_unsigned_v<T> || is_among<T, char, int8_t, int16_t, int32_t, int64_t, long long>;
template <class T> inline constexpr bool is_arithmetic_v = is_integral_v<T> || is_floating_point_v<T>;
template <class T> inline constexpr bool is_signed_v = is_arithmetic_v<T> && !is_unsigned_v<T>;

template <class T, class Byte, class Short, class Int, class Long>
using by_size = conditional_t<sizeof(T) == 1, Byte,
                conditional_t<sizeof(T) == 2, Short, conditional_t<sizeof(T) == 4, Int, Long>>>;
template <class T> using make_unsigned_t = by_size<T, uint8_t, uint16_t, uint32_t, unsigned long long>;
template <class T> using make_signed_t = by_size<T, int8_t, int16_t, int32_t, long long>;

template <class T> T&& declval();
template <class F, class... Given>
inline constexpr bool is_invocable_v = requires { declval<F>()(declval<Given>()...); };
template <class A, class B> using common_type_t = remove_cvref_t<decltype(true ? declval<A>() : declval<B>())>;

template <class A, class B> concept same_as = is_same_v<A, B>;
template <class T> concept integral = is_integral_v<T>;
template <class T> concept signed_integral = integral<T> && is_signed_v<T>;
template <class T> concept unsigned_integral = integral<T> && !signed_integral<T>;
template <class T> concept floating_point = is_floating_point_v<T>;
template <class Derived, class Base> concept derived_from = __is_base_of(Base, Derived);
template <class T, class... Given> concept constructible_from = __is_constructible(T, Given...);
template <class From, class To> concept convertible_to = requires { static_cast<To>(declval<From>()); };

template <class T, T... Values> struct integer_sequence {};
template <size_t... Values> using index_sequence = integer_sequence<size_t, Values...>;
template <size_t N, size_t... After> struct indices : indices<N - 1, N - 1, After...> {};
template <size_t... All> struct indices<0, All...> : type_identity<index_sequence<All...>> {};
template <size_t N> using make_index_sequence = typename indices<N>::type;
template <class... T> using index_sequence_for = make_index_sequence<sizeof...(T)>;

template <class T> constexpr void swap(T& a, T& b) { const T old = a; a = b; b = old; }
template <class A, class B> constexpr bool cmp_less(A a, B b) { return __int128{a} < __int128{b}; }

}  // namespace std
// clang-format on
#endif

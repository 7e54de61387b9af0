// Reductions that gather a term of each pixel, by adding or by keeping the largest.
// A term has a static `of(a)` or `of(a, b)`, which gives 0 for zeros.
#pragma once

#include "skeletons/reduce/job.hpp"

namespace pixmill::reduction {

// Bases that say how NPP uses a term, so that its kernels carry no more than they need.
struct NormTerm {};    // under a mask too
struct PooledTerm {};  // only over all channels together

template <class Number>
struct Sum {
  Number value{};

  PIXMILL_SHARED void merge(const Sum& other) { value = value + other.value; }

  template <class Other>
  PIXMILL_SHARED explicit operator Sum<Other>() const {
    return {widen<Other>(value)};
  }
};

// NaN never counts.
template <class Number>
struct Peak {
  Number value{};

  PIXMILL_SHARED void merge(const Peak& other) { value = greater(value, other.value); }

  template <class Other>
  PIXMILL_SHARED explicit operator Peak<Other>() const {
    return {static_cast<Other>(value)};
  }
};

// What a run's result grows into over a whole image of T.
template <class Gathered, class T>
struct Widened {
  using Type = Gathered;
};
template <class T>
struct Widened<Sum<int>, T> {
  using Type = Sum<Npp64s>;
};
template <class T>
struct Widened<Sum<Npp64s>, T> {
  using Type = Sum<Npp128s>;
};
template <class T>
struct Widened<Sum<Complex<Npp64s>>, T> {
  using Type = Sum<Complex<Npp128s>>;
};
// Narrower, in fact, because NPP's scratch for these has room for no more.
template <class T>
  requires(sizeof(T) == 1)
struct Widened<Peak<int>, T> {
  using Type = Peak<Npp8u>;
};

template <class Number>
PIXMILL_SHARED double as_double(Number value) {
  if constexpr (std::same_as<Number, Npp128s>) {
    const double size = to_double(static_cast<Npp128u>(value < 0 ? -value : value));
    return value < 0 ? -size : size;
  } else {
    return static_cast<double>(value);
  }
}

template <template <class> class Gather, class Term, class... T>
struct Gathering {
  using OfRun = Gather<decltype(Term::of(T{}...))>;
  using State = typename Widened<OfRun, typename Reads<T...>::First>::Type;
  // No memory holds enough for one group of lanes to overflow 64 bits with terms of 33.
  using Tally = std::conditional_t<std::same_as<OfRun, Sum<int>>, State, OfRun>;
  static constexpr bool merges_in_any_order =
      std::integral<decltype(OfRun::value)> || std::same_as<OfRun, Peak<decltype(OfRun::value)>>;

  // `term` is given the run's values.
  template <class Run, class Function>
  PIXMILL_SHARED static void add(Tally& tally, const Run& run, Function term) {
    const auto add_to = [&](OfRun& gathered) {
      run.each([&](int /*k*/, auto... values) { gathered.merge({term(values...)}); });
    };
    if constexpr (std::same_as<Tally, OfRun>) {
      add_to(tally);
    } else {
      OfRun gathered;
      add_to(gathered);
      tally.merge(static_cast<Tally>(gathered));
    }
  }
};

template <template <class> class Gather, class Term, class... T>
struct Measure : Reads<T...> {
  static constexpr bool takes_frames = true;
  using First = typename Reads<T...>::First;
  using State = typename Gathering<Gather, Term, T...>::State;
  using Tally = typename Gathering<Gather, Term, T...>::Tally;
  static constexpr bool is_pooled = std::derived_from<Term, PooledTerm>;
  static constexpr bool reads_pixels = !is_pooled && Reads<T...>::reads_pixels;
  static constexpr bool takes_mask = std::derived_from<Term, NormTerm> && Maskable<First>;
  static constexpr int states = is_pooled ? 1 : Reads<T...>::states;
  static constexpr bool ignores_zeros = true;
  static constexpr bool merges_in_any_order = Gathering<Gather, Term, T...>::merges_in_any_order;

  Results results;
  Finish step;

  explicit Measure(const Request& request) : results(request.results), step(request.finish) {}

  template <class Run>
  PIXMILL_SHARED static void add(Tally& tally, const Run& run) {
    Gathering<Gather, Term, T...>::add(tally, run, [](T... values) { return Term::of(values...); });
  }

  PIXMILL_SHARED void finish(const State& state, int channel, const Sweep& sweep) const {
    if constexpr (IsComplex<decltype(state.value)>) {
      PIXMILL_ROLLED
      for (int i = 0; i < 2; ++i) store(i == 0 ? state.value.re : state.value.im, i, sweep);
    } else {
      store(state.value, channel, sweep);
    }
  }

 private:
  template <class Number>
  PIXMILL_SHARED void store(Number total, int channel, const Sweep& sweep) const {
    double real = as_double(total);
    if (step == Finish::mean) real /= static_cast<double>(sweep.count);
    if (step == Finish::root) real = std::sqrt(real);
    if constexpr (!std::floating_point<Number>) {
      // A mean or a root is rounded before it is scaled, as in NPP.
      if (results.are_whole) {
        const Npp128s whole = step == Finish::plain ? total : round_to_even<Npp64s>(real);
        return results.store_whole(0, channel, whole);
      }
    }
    results.store_real(0, channel, real);
  }
};

template <class Half>
struct Fraction {
  Half above, below;

  PIXMILL_SHARED void merge(const Fraction& other) {
    above.merge(other.above);
    below.merge(other.below);
  }

  template <class Other>
  PIXMILL_SHARED explicit operator Fraction<Other>() const {
    return {static_cast<Other>(above), static_cast<Other>(below)};
  }
};

// The measure between two sources, over the second's from zero.
template <template <class> class Gather, class Term, class T>
struct Ratio : Reads<T, T> {
  static constexpr bool takes_frames = true;
  using Half = Gathering<Gather, Term, T>;
  static constexpr bool takes_mask = Maskable<T>;
  static constexpr bool ignores_zeros = true;
  static constexpr bool merges_in_any_order = Half::merges_in_any_order;

  using State = Fraction<typename Half::State>;
  using Tally = Fraction<typename Half::Tally>;

  FramePointer<double> ratios;
  bool takes_roots;

  explicit Ratio(const Request& request)
      : ratios(request.results.in_frames<double>(0)), takes_roots(request.finish == Finish::root) {}

  template <class Run>
  PIXMILL_SHARED static void add(Tally& tally, const Run& run) {
    Half::add(tally.above, run, [](T a, T b) { return Term::of(a, b); });
    Half::add(tally.below, run, [](T /*a*/, T b) { return Term::of(b); });
  }

  PIXMILL_SHARED void finish(const State& state, int channel, const Sweep& /*sweep*/) const {
    double above = as_double(state.above.value);
    double below = as_double(state.below.value);
    if (takes_roots) above = std::sqrt(above), below = std::sqrt(below);
    ratios[channel] = above == 0 ? 0 : below == 0 && above > 0 ? highest<T> : above / below;
  }
};

}  // namespace pixmill::reduction

// Words that several threads change at once. No order is promised until the pass ends.
#pragma once

#include "core/portable.hpp"

namespace pixmill::passes {

// What a tally merges with: `Unshared` for a thread's own, and `Atomic` for one that others reach.
struct Unshared {
  template <class T>
  PIXMILL_SHARED static void add(T& word, T value) {
    word += value;
  }

  template <class T>
  PIXMILL_SHARED static void lower(T& word, T value) {
    word = lesser(word, value);
  }

  template <class T>
  PIXMILL_SHARED static void raise(T& word, T value) {
    word = greater(word, value);
  }
};

// Those that change a word return what it held.
struct Atomic {
#ifdef __CUDA_ARCH__
  // Past L1, which would hide what other blocks did.
  template <class T>
  __device__ static T load(const T& word) {
    return __ldcg(&word);
  }

  // As load(), where an earlier value will do.
  template <class T>
  __device__ static T peek(const T& word) {
    return word;
  }

  template <class T>
  __device__ static void store(T& word, T value) {
    word = value;
  }

  template <class T>
  __device__ static T add(T& word, T value) {
    return atomicAdd(&word, value);
  }

  template <class T>
  __device__ static T lower(T& word, T value) {
    return atomicMin(&word, value);
  }

  template <class T>
  __device__ static T raise(T& word, T value) {
    return atomicMax(&word, value);
  }
#else
  template <class T>
  static T load(const T& word) {
    return __atomic_load_n(&word, __ATOMIC_RELAXED);
  }

  template <class T>
  static T peek(const T& word) {
    return load(word);
  }

  template <class T>
  static void store(T& word, T value) {
    __atomic_store_n(&word, value, __ATOMIC_RELAXED);
  }

  template <class T>
  static T add(T& word, T value) {
    return __atomic_fetch_add(&word, value, __ATOMIC_RELAXED);
  }

  template <class T>
  static T lower(T& word, T value) {
    T before = load(word);
    while (value < before && !replace(word, before, value)) continue;
    return before;
  }

  template <class T>
  static T raise(T& word, T value) {
    T before = load(word);
    while (value > before && !replace(word, before, value)) continue;
    return before;
  }

 private:
  template <class T>
  static bool replace(T& word, T& expected, T value) {
    return __atomic_compare_exchange_n(&word, &expected, value, true, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
  }
#endif
};

}  // namespace pixmill::passes

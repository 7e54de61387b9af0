// Chains of calls as real programs make them. Each serves NPP and pixmill alike.
#pragma once

#include <map>
#include <stdexcept>
#include <vector>

#include "harness/backend.hpp"
#include "harness/case.hpp"

namespace bench {

template <class T>
struct Image {
  T* data;
  int step;
};

// One frame's memory, and the library that works on it.
class Program {
 public:
  const NppiSize size;

  // Frames of one ring share what a program would allocate once.
  Program(harness::Backend backend, NppiSize size, Program* first);
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  // Each gives the same memory on each run of the chain.
  template <class T>
  Image<T> input(int channels, NppiSize of = {}) {
    return typed<T>(next(Use::input, channels * sizeof(T), of, std::is_floating_point_v<T>));
  }
  template <class T>
  Image<T> temporary(int channels, NppiSize of = {}) {
    return typed<T>(next(Use::temporary, channels * sizeof(T), of));
  }
  template <class T>
  Image<T> output(int channels, NppiSize of = {}) {
    return typed<T>(next(Use::output, channels * sizeof(T), of));
  }
  // Of a lens with a mild barrel.
  Image<float> map(bool is_down);
  Npp8u* scratch() { return typed<Npp8u>(next(Use::scratch, 1, {1 << 20, 1})).data; }

  template <class... Arguments>
  void call(const char* function, Arguments... arguments) {
    const auto entry =
        reinterpret_cast<NppStatus (*)(Arguments..., NppStreamContext)>(symbol(function));
    if (const NppStatus status = entry(arguments..., context_))
      throw std::runtime_error(function + (" gave " + std::to_string(status)));
  }

  void run(void (*chain)(Program&), bool is_fused);
  // Of its inputs and outputs.
  std::size_t bytes() const { return bytes_; }
  std::vector<std::byte> outputs() const;

 private:
  enum class Use { input, temporary, scratch, output };

  struct Block {
    Use use;
    std::byte* data;
    int step;
    std::size_t row_bytes;
    int rows;
  };

  template <class T>
  static Image<T> typed(const Block& block) {
    return {reinterpret_cast<T*>(block.data), block.step};
  }

  Block next(Use use, std::size_t pixel_bytes, NppiSize of, bool holds_floats = false);
  void* symbol(const char* function);

  harness::Backend backend_;
  NppStreamContext context_;
  Program* first_;
  std::vector<Block> blocks_;
  std::size_t used_ = 0;
  std::size_t bytes_ = 0;
  std::map<const char*, void*> symbols_;
};

struct Chain {
  const char* name;
  void (*run)(Program&);
};

std::span<const Chain> chains();
void add_chain_rows();

}  // namespace bench

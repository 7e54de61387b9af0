#include "harness/backend.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <stdexcept>

namespace harness {
namespace {

class HostMemory : public Memory {
  cudaStream_t stream() const override { return PIXMILL_HOST_STREAM; }
  std::byte* allocate(std::size_t bytes) const override {
    return static_cast<std::byte*>(::operator new(bytes, alignment));
  }
  void free(std::byte* block) const override { ::operator delete(block, alignment); }
  void fill(std::byte* block, std::byte value, std::size_t bytes) const override {
    std::memset(block, static_cast<int>(value), bytes);
  }
  void copy(const void* from, std::size_t from_step, void* to, std::size_t to_step,
            std::size_t row_bytes, int rows) const override {
    for (int y = 0; y < rows; ++y) {
      std::memcpy(static_cast<char*>(to) + y * to_step,
                  static_cast<const char*>(from) + y * from_step, row_bytes);
    }
  }
  void wait() const override {}

  static constexpr std::align_val_t alignment{512};
};

// Both libraries export the same names, so each stays private to its handle.
void* open_library(const std::string& file) { return dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL); }

void* find_symbol(const std::string& file, const std::string& name) {
  void* library = open_library(file);
  void* symbol = library != nullptr ? dlsym(library, name.c_str()) : nullptr;
  if (symbol == nullptr) throw std::runtime_error(dlerror());
  return symbol;
}

std::string npp_ending(std::string_view edition) {
  return edition.starts_with("12") ? ".so.12" : ".so.13";
}

// pixmill can be installed under NPP's file names, and is no judge of itself.
bool nvidia_npp_is_installed(std::string_view edition) {
  void* library = open_library("libnppc" + npp_ending(edition));
  if (library == nullptr || dlsym(library, "pixmillLastError") != nullptr) return false;
  const auto version =
      reinterpret_cast<const NppLibraryVersion* (*)()>(dlsym(library, "nppGetLibVersion"));
  return edition.starts_with("12") || (version()->minor >= 2) == (edition == "13.2");
}

}  // namespace

const Memory& host_memory() {
  static const HostMemory memory;
  return memory;
}

#ifndef PIXMILL_CUDA
const Memory* device_memory() { return nullptr; }
#endif

void* own_symbol(const char* name) { return find_symbol("libpixmill.so.0", name); }

void* npp_symbol(const std::string& library, const std::string& name) {
  return find_symbol("lib" + library + ".so.13", name);
}

bool Backend::is_present() const {
  return memory != nullptr && (!is_npp || nvidia_npp_is_installed(edition));
}

void* Backend::symbol(const Function& function, const std::string& name) const {
  if (is_npp) return find_symbol(std::string("lib") + function.library + npp_ending(edition), name);
  if (*edition == '\0') return own_symbol(name.c_str());
  return find_symbol(std::string("libpixmill-npp-") + edition + ".so.0", name);
}

NppStreamContext Backend::context() const {
  NppStreamContext context;
  if (is_npp) {
    reinterpret_cast<NppStatus (*)(NppStreamContext*)>(own_symbol("nppGetStreamContext"))(&context);
    context.nStreamFlags = 1;  // cudaStreamNonBlocking
  } else {
    // pixmill promises to read nothing but the stream.
    std::memset(&context, 0xAB, sizeof context);
  }
  context.hStream = memory->stream();
  return context;
}

Backend cpu() { return {&host_memory(), false}; }
Backend gpu() { return {device_memory(), false}; }
Backend npp(const char* edition) { return {device_memory(), true, edition}; }

}  // namespace harness

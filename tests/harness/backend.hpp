// Where a case runs: a library, found by name at run time, and the memory that it works on.
#pragma once

#include <cstddef>
#include <string>

#include "harness/catalogue.hpp"

namespace harness {

class Memory {
 public:
  virtual ~Memory() = default;
  virtual cudaStream_t stream() const = 0;
  virtual std::byte* allocate(std::size_t bytes) const = 0;
  virtual void free(std::byte* block) const = 0;
  virtual void fill(std::byte* block, std::byte value, std::size_t bytes) const = 0;
  // Between any two of this memory and the host's. Queued, like the rest.
  virtual void copy(const void* from, std::size_t from_step, void* to, std::size_t to_step,
                    std::size_t row_bytes, int rows) const = 0;
  virtual void wait() const = 0;
};

const Memory& host_memory();
// Null without a GPU.
const Memory* device_memory();

struct Backend {
  const Memory* memory;
  bool is_npp;
  const char* edition = "";  // such as "12.4"; empty for libpixmill itself, or for NPP 13.0

  bool is_present() const;
  void* symbol(const Function& function, const std::string& name) const;
  NppStreamContext context() const;
};

Backend cpu();
Backend gpu();
// The NPP that the loader finds, which must be of this edition.
Backend npp(const char* edition = "");

// One of pixmill's symbols that every build has.
void* own_symbol(const char* name);
void* npp_symbol(const std::string& library, const std::string& name);

// Throws unless `cuda_error` is cudaSuccess.
void check_cuda(int cuda_error);

}  // namespace harness

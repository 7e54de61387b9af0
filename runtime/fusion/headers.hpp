// The headers that fused kernels are compiled from. The build puts them into the library.
#pragma once

#include <span>
#include <string>

namespace pixmill::fusion {

struct Header {
  const char* name;  // as it is included
  const char* text;
};

// What the stages of some functions need.
struct Includes {
  const char* functions;  // their symbols, each between spaces
  const char* ours;       // lines of C++
  const char* users;
};

// generator/c/embed.py defines these.
extern const std::span<const Header> embedded_headers;
extern const std::span<const Includes> embedded_includes;
extern const char* const embedded_digest;

// The lines that a kernel for these functions opens with.
std::string includes_for(std::span<const char* const> functions);

}  // namespace pixmill::fusion

// Where the releases of NPP compute different things. The specs name each convention, the
// functions that it covers and the editions that follow it. An op asks as it is built.
#pragma once

#include <initializer_list>

namespace pixmill {

struct Convention {
  unsigned bit;
  unsigned editions;
  const char* on_request;  // the word that PIXMILL_LIKE_NPP must hold too, unless it is empty
};

namespace convention {
#include "conventions.inc"
}  // namespace convention

// An entry point holds one for the conventions that cover its function.
class CoveredBy {
 public:
  CoveredBy(std::initializer_list<Convention> conventions);
  // For a thread that does part of another's call.
  explicit CoveredBy(unsigned followed_there);
  ~CoveredBy();
  CoveredBy(const CoveredBy&) = delete;
  CoveredBy& operator=(const CoveredBy&) = delete;
};

// Whether the running call does.
bool follows(const Convention& convention);
unsigned followed_conventions();

}  // namespace pixmill

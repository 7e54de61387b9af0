#include "core/convention.hpp"

#include <cstdlib>
#include <ranges>
#include <string_view>

#include "core/edition.hpp"

namespace pixmill {
namespace {

thread_local unsigned followed = 0;

bool is_requested(std::string_view word) {
  const char* const setting = std::getenv("PIXMILL_LIKE_NPP");
  if (setting == nullptr) return false;
  for (const auto part : std::views::split(std::string_view(setting), ',')) {
    const std::string_view given(part.begin(), part.end());
    if (given == word || given == "all") return true;
  }
  return false;
}

}  // namespace

CoveredBy::CoveredBy(std::initializer_list<Convention> conventions) {
  for (const auto& [bit, editions, on_request] : conventions) {
    const bool is_wanted = *on_request == '\0' || is_requested(on_request);
    if (is_wanted && (editions & current_edition_bit()) != 0) followed |= bit;
  }
}

CoveredBy::CoveredBy(unsigned followed_there) { followed = followed_there; }

CoveredBy::~CoveredBy() { followed = 0; }

bool follows(const Convention& convention) { return (followed & convention.bit) != 0; }

unsigned followed_conventions() { return followed; }

}  // namespace pixmill

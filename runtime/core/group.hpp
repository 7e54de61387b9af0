// Several operands as one, so that a pipeline can give each stage its own.
#pragma once

#include <tuple>

#include "core/frame_operands.hpp"

namespace pixmill {

// The operands of one stage, or a group for each of several stages.
template <class... Members>
struct Group : Operand {
  std::tuple<Members...> members;

  void check_pointers() const {
    std::apply([](const auto&... member) { (member.check_pointers(), ...); }, members);
  }

  template <class Built, class... First>
  Built build(const First&... first) const {
    return std::apply([&](const auto&... member) { return Built(first..., member...); }, members);
  }
};

template <class... Members>
void list_arrays(Group<Members...>& group, frames::Listing& listing) {
  std::apply([&](auto&... member) { (list_arrays(member, listing), ...); }, group.members);
}

template <class... Members>
Group<Members...> group(const Members&... members) {
  return {{}, {members...}};
}

}  // namespace pixmill

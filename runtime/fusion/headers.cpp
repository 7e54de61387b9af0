#include "fusion/headers.hpp"

#include <cstring>
#include <set>

namespace pixmill::fusion {

std::string includes_for(std::span<const char* const> functions) {
  std::set<std::string> ours;
  std::set<std::string> users;
  for (const char* function : functions) {
    const std::string word = std::string(" ") + function + " ";
    for (const Includes& includes : embedded_includes) {
      if (std::strstr(includes.functions, word.c_str()) == nullptr) continue;
      ours.insert(includes.ours);
      users.insert(includes.users);
    }
  }
  std::string lines = "#include \"fusion/kernel/all.cuh\"\n";
  for (const auto& some : {ours, users}) {
    for (const std::string& more : some) lines += more;
  }
  return lines;
}

}  // namespace pixmill::fusion

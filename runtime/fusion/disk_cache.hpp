// Compiled kernels, kept between processes. No failure here costs more than a compile.
#pragma once

#include <optional>
#include <string>

namespace pixmill::fusion::disk_cache {

// `key` is all that decides the code.
std::optional<std::string> find(const std::string& key);
void keep(const std::string& key, const std::string& code);

}  // namespace pixmill::fusion::disk_cache

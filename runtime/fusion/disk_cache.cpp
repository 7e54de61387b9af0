// A file holds a checksum of the rest, the key, and the code. Its name comes from the key.
#include "fusion/disk_cache.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <tuple>
#include <utility>
#include <vector>

namespace pixmill::fusion::disk_cache {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_bytes = std::uintmax_t{64} << 20;
constexpr std::size_t digest_length = 16;
constexpr std::string_view ending = ".kernel";

// FNV-1a.
std::string digest(std::string_view bytes) {
  unsigned long long hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  char letters[digest_length + 1];
  std::snprintf(letters, sizeof letters, "%016llx", hash);
  return letters;
}

fs::path named_folder() {
  if (const char* given = secure_getenv("PIXMILL_CACHE")) return given;
  const char* caches = secure_getenv("XDG_CACHE_HOME");
  if (caches != nullptr && *caches == '/') return fs::path(caches) / "pixmill";
  const char* home = secure_getenv("HOME");
  return home != nullptr && *home == '/' ? fs::path(home) / ".cache/pixmill" : fs::path();
}

// Code that another user could have written must not run.
bool is_ours_alone(const fs::path& folder) {
  struct stat facts{};
  return stat(folder.c_str(), &facts) == 0 && S_ISDIR(facts.st_mode) && facts.st_uid == geteuid() &&
         (facts.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

// The least recently used go first. The folder may hold files that are not the cache's.
void trim(const fs::path& folder) {
  std::vector<std::tuple<fs::file_time_type, std::uintmax_t, fs::path>> files;
  std::uintmax_t total = 0;
  std::error_code error;
  for (fs::directory_iterator file(folder, error), end; !error && file != end;
       file.increment(error)) {
    std::error_code gone;
    const std::uintmax_t bytes = file->file_size(gone);
    if (gone || file->path().filename().string().find(ending) != digest_length) continue;
    files.emplace_back(file->last_write_time(gone), bytes, file->path());
    total += bytes;
  }
  std::ranges::sort(files);
  for (const auto& [used, bytes, path] : files) {
    if (total <= most_bytes) return;
    fs::remove(path, error);
    total -= bytes;
  }
}

fs::path file_for(const fs::path& folder, const std::string& key) {
  return folder / digest(key).append(ending);
}

}  // namespace

std::optional<std::string> find(const std::string& key) {
  const fs::path folder = named_folder();
  if (!is_ours_alone(folder)) return {};
  const fs::path path = file_for(folder, key);
  std::error_code error;
  const std::uintmax_t bytes = fs::file_size(path, error);
  if (error || bytes > most_bytes || bytes <= digest_length + key.size()) return {};
  std::string whole(bytes, '\0');
  std::ifstream(path, std::ios::binary).read(whole.data(), static_cast<std::streamsize>(bytes));
  const std::string_view rest = std::string_view(whole).substr(digest_length);
  if (!whole.starts_with(digest(rest)) || !rest.starts_with(key)) return {};
  fs::last_write_time(path, fs::file_time_type::clock::now(), error);
  return std::string(rest.substr(key.size()));
}

void keep(const std::string& key, const std::string& code) {
  const fs::path folder = named_folder();
  std::error_code error;
  if (folder.empty()) return;
  fs::create_directories((folder / "").parent_path().parent_path(), error);
  mkdir(folder.c_str(), S_IRWXU);
  if (!is_ours_alone(folder)) return;
  const fs::path path = file_for(folder, key);
  std::string draft = path.string() + ".XXXXXX";
  const int file = mkstemp(draft.data());
  if (file < 0) return;
  const std::string whole = digest(key + code) + key + code;
  const bool is_whole = std::cmp_equal(write(file, whole.data(), whole.size()), whole.size());
  if (close(file) != 0 || !is_whole || std::rename(draft.c_str(), path.c_str()) != 0)
    fs::remove(draft, error);
  trim(folder);
}

}  // namespace pixmill::fusion::disk_cache

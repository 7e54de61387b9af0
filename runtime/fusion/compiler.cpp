#include "fusion/compiler.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <memory>
#include <vector>

#include "core/gpu.hpp"
#include "fusion/headers.hpp"

namespace pixmill::fusion {
namespace {

struct Program;

// The part of nvrtc.h that is used. Each function gives 0 if it succeeds.
struct Nvrtc {
  int (*version)(int* major, int* minor);
  int (*create)(Program** program, const char* source, const char* name, int headers,
                const char* const* texts, const char* const* names);
  int (*destroy)(Program** program);
  int (*compile)(Program* program, int count, const char* const* options);
  int (*log_size)(Program* program, std::size_t* bytes);
  int (*log)(Program* program, char* text);
  int (*code_size)(Program* program, std::size_t* bytes);
  int (*code)(Program* program, char* bytes);
  std::string version_name;
};

// The driver loads no code from a later major release than its own.
void* open_library() {
  if (const char* path = std::getenv("PIXMILL_NVRTC"))
    return *path != 0 ? dlopen(path, RTLD_NOW) : nullptr;
  constexpr int oldest = 12;
  constexpr int newest = 13;
  const int driver = gpu::driver_version() / 1000;
  for (int major = driver >= oldest ? std::min(driver, newest) : newest; major >= oldest; --major) {
    const std::string name = "libnvrtc.so." + std::to_string(major);
    for (const char* folder : {"", "/usr/local/cuda/lib64/"}) {
      if (void* library = dlopen((folder + name).c_str(), RTLD_NOW)) return library;
    }
  }
  return nullptr;
}

const Nvrtc* load() {
  void* library = open_library();
  if (library == nullptr) return nullptr;
  auto found = std::make_unique<Nvrtc>();
  const auto find = [library]<class Function>(Function& function, const char* name) {
    function = reinterpret_cast<Function>(dlsym(library, name));
    return function != nullptr;
  };
  int major = 0;
  int minor = 0;
  const bool is_whole =
      find(found->version, "nvrtcVersion") && find(found->create, "nvrtcCreateProgram") &&
      find(found->destroy, "nvrtcDestroyProgram") && find(found->compile, "nvrtcCompileProgram") &&
      find(found->log_size, "nvrtcGetProgramLogSize") && find(found->log, "nvrtcGetProgramLog") &&
      find(found->code_size, "nvrtcGetCUBINSize") && find(found->code, "nvrtcGetCUBIN") &&
      found->version(&major, &minor) == 0;
  found->version_name = std::to_string(major) + "." + std::to_string(minor);
  return is_whole ? found.release() : nullptr;
}

const Nvrtc* nvrtc() {
  static const Nvrtc* const loaded = load();
  return loaded;
}

template <class Size, class Get>
std::string read_out(Program* program, Size size, Get get) {
  std::size_t bytes = 0;
  size(program, &bytes);
  std::string out(bytes, '\0');
  get(program, out.data());
  return out;
}

std::string first_error(const std::string& log) {
  const std::size_t error = log.find("error");
  const std::size_t line = error == std::string::npos ? 0 : log.rfind('\n', error) + 1;
  return log.substr(line, log.find_first_of(std::string_view("\n\0", 2), line) - line);
}

}  // namespace

std::string compile(const std::string& source, int architecture) {
  if (nvrtc() == nullptr) throw Unavailable("NVRTC was not found");
  const Nvrtc& calls = *nvrtc();
  std::vector<const char*> texts;
  std::vector<const char*> names;
  for (const Header& header : embedded_headers) {
    texts.push_back(header.text);
    names.push_back(header.name);
  }
  Program* program = nullptr;
  if (calls.create(&program, source.c_str(), "fused.cu", static_cast<int>(names.size()),
                   texts.data(), names.data()) != 0)
    throw Unavailable("NVRTC could not start");
  const std::unique_ptr<Program*, decltype(calls.destroy)> destroying(&program, calls.destroy);
  const std::string target = "--gpu-architecture=sm_" + std::to_string(architecture);
  // As in the build, nothing is contracted. Nothing is included from the disk.
  const char* const options[] = {target.c_str(),       "--std=c++20",
                                 "--fmad=false",       "--device-as-default-execution-space",
                                 "--device-int128",    "--no-source-include",
                                 "--disable-warnings", "-DPIXMILL_NO_CUDA_HEADERS"};
  if (calls.compile(program, std::size(options), options) != 0)
    throw Unavailable("NVRTC said: " + first_error(read_out(program, calls.log_size, calls.log)));
  return read_out(program, calls.code_size, calls.code);
}

const char* compiler_version() {
  return nvrtc() != nullptr ? nvrtc()->version_name.c_str() : nullptr;
}

}  // namespace pixmill::fusion

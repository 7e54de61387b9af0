#include "tensors.hpp"

#include <benchmark/benchmark.h>

#include "measure.hpp"

namespace bench {
namespace {

using namespace harness;

// Each call has a source and a tensor of its own. NPP's calls share their images in between.
constexpr int calls = 6;
constexpr float mean[3] = {123.675F, 116.28F, 103.53F};
constexpr float scale[3] = {1 / 58.395F, 1 / 57.12F, 1 / 57.375F};
constexpr int linear = NPPI_INTER_LINEAR;

struct Scene {
  const char* function;
  const char* setting;
  NppiSize frame;
  NppiSize size;
  int crops;  // 0 for the whole frame, and no batch

  bool is_nv12() const { return std::string_view(function).starts_with("pixmillNV12"); }
};

constexpr Scene scenes[] = {
    {"pixmillNV12ToTensor_8u32f_P2P3R", "3840x2160-to-640x360", {3840, 2160}, {640, 360}, 0},
    {"pixmillNV12ToTensor_8u32f_P2P3R", "1920x1080-unchanged", {1920, 1080}, {1920, 1080}, 0},
    {"pixmillNV12ToTensor_8u32f_P2P3R", "1920x1080-to-1280x704", {1920, 1080}, {1280, 704}, 0},
    {"pixmillRGBToTensor_8u32f_C3P3R", "3840x2160-to-640x640", {3840, 2160}, {640, 640}, 0},
    {"pixmillRGBToTensor_8u32f_C3P3R", "3840x2160-to-224x224", {3840, 2160}, {224, 224}, 0},
    {"pixmillRGBToTensor_8u32f_C3P3R", "1920x1080-to-640x640", {1920, 1080}, {640, 640}, 0},
    {"pixmillRGBToTensor_8u32f_C3P3R", "1920x1080-to-224x224", {1920, 1080}, {224, 224}, 0},
    {"pixmillNV12ToTensorBatch_8u32f_P2P3R", "64-crops-to-224x224", {1920, 1080}, {224, 224}, 64},
    {"pixmillRGBToTensorBatch_8u32f_C3P3R", "64-crops-to-224x224", {1920, 1080}, {224, 224}, 64}};

template <class... Arguments>
void call(void* symbol, const NppStreamContext& context, Arguments... arguments) {
  using Signature = NppStatus (*)(Arguments..., NppStreamContext);
  if (const NppStatus status = reinterpret_cast<Signature>(symbol)(arguments..., context))
    throw std::runtime_error("a call gave " + std::to_string(status));
}

class Buffers {
 public:
  Buffers() = default;
  Buffers(const Buffers&) = delete;
  Buffers& operator=(const Buffers&) = delete;
  ~Buffers() {
    for (std::byte* block : blocks_) memory_.free(block);
  }

  template <class T>
  T* allocate(std::size_t count) {
    return reinterpret_cast<T*>(blocks_.emplace_back(memory_.allocate(count * sizeof(T))));
  }

  template <class T>
  T* upload(const std::vector<T>& values) {
    T* copy = allocate<T>(values.size());
    const std::size_t bytes = values.size() * sizeof(T);
    memory_.copy(values.data(), bytes, copy, bytes, bytes, 1);
    memory_.wait();
    return copy;
  }

 private:
  const Memory& memory_ = *device_memory();
  std::vector<std::byte*> blocks_;
};

class Preprocessing {
 public:
  explicit Preprocessing(const Scene& scene) : scene_(scene) {
    Random random("crops", 0);
    std::vector<NppiRect> crops;
    std::vector<NppiResizeBatchROI_Advanced> pairs;
    std::vector<NppiImageDescriptor> resized;
    for (int i = 0; i < frames_; ++i) {
      const int width = random.integer(64, 512);
      const int height = random.integer(64, 512);
      const int x = random.integer(0, frame_.width - width);
      crops.push_back({x, random.integer(0, frame_.height - height), width, height});
      pairs.push_back({crops.back(), {0, 0, size_.width, size_.height}});
      resized.push_back({resized_ + 3 * pixels_ * i, 3 * size_.width, size_});
    }
    crops_ = buffers_.upload(crops);
    pairs_ = buffers_.upload(pairs);
    resized_list_ = buffers_.upload(resized);
    rgb_list_ = list_of(rgb_, 3 * frame_.width);

    std::vector<Npp8u> noise(3 * frame_pixels_);
    for (Npp8u& byte : noise) byte = static_cast<Npp8u>(random.bits());
    for (Own& own : own_) {
      Npp8u* source = buffers_.upload(noise);
      const int step = scene.is_nv12() ? frame_.width : 3 * frame_.width;
      own = {{source, source + frame_pixels_},
             {list_of(source, step), list_of(source + frame_pixels_, step)},
             buffers_.allocate<float>(3 * pixels_ * frames_)};
    }
  }

  void fused(int index) const {
    const auto& [source, lists, tensor] = own_[index];
    const int step = 4 * size_.width;
    float* planes[] = {tensor, tensor + pixels_, tensor + 2 * pixels_};
    if (scene_.crops == 0 && !scene_.is_nv12()) {
      call(fused_, ours_, source[0], 3 * frame_.width, frame_, whole(frame_), linear, mean, scale,
           planes, step, size_);
    } else if (scene_.crops == 0) {
      call(fused_, ours_, source, frame_.width, PIXMILL_BT709_LIMITED, frame_, whole(frame_),
           linear, mean, scale, planes, step, size_);
    } else if (scene_.is_nv12()) {
      call(fused_, ours_, lists, crops_, frames_, PIXMILL_BT709_LIMITED, linear, mean, scale,
           tensor, step, size_);
    } else {
      call(fused_, ours_, lists[0], crops_, frames_, linear, mean, scale, tensor, step, size_);
    }
  }

  // The frames of a batch lie one below the other, so most steps take one call for all.
  void chained(int index) const {
    const auto& [source, lists, tensor] = own_[index];
    const int width = size_.width;
    const NppiSize all{width, size_.height * frames_};
    if (scene_.is_nv12())
      call(decode_, peer_, source, frame_.width, rgb_, 3 * frame_.width, frame_);
    if (scene_.crops == 0) {
      call(resize_, peer_, scene_.is_nv12() ? rgb_ : source[0], frame_, 3 * frame_.width,
           whole(frame_), resized_, 3 * width, whole(size_), 1.0 * width / frame_.width,
           1.0 * size_.height / frame_.height, 0.0, 0.0, linear);
    } else {
      call(resize_batch_, peer_, width, size_.height, scene_.is_nv12() ? rgb_list_ : lists[0],
           resized_list_, pairs_, frames_, linear);
    }
    call(convert_, peer_, resized_, 3 * width, floats_, 12 * width, all);
    call(subtract_, peer_, mean, floats_, 12 * width, all);
    call(multiply_, peer_, scale, floats_, 12 * width, all);
    for (int i = 0; i < frames_; ++i) {
      float* first = tensor + 3 * pixels_ * i;
      float* planes[] = {first, first + pixels_, first + 2 * pixels_};
      call(split_, peer_, floats_ + 3 * pixels_ * i, 12 * width, planes, 4 * width, size_);
    }
  }

 private:
  struct Own {
    Npp8u* source[2];
    NppiImageDescriptor* lists[2];
    float* tensor;
  };

  static NppiRect whole(NppiSize size) { return {0, 0, size.width, size.height}; }

  NppiImageDescriptor* list_of(Npp8u* image, int step) {
    return buffers_.upload(std::vector<NppiImageDescriptor>(frames_, {image, step, frame_}));
  }

  Scene scene_;
  NppiSize frame_ = scene_.frame;
  NppiSize size_ = scene_.size;
  int frames_ = std::max(1, scene_.crops);
  std::size_t pixels_ = std::size_t{1} * size_.width * size_.height;
  std::size_t frame_pixels_ = std::size_t{1} * frame_.width * frame_.height;

  Buffers buffers_;
  Npp8u* rgb_ = buffers_.allocate<Npp8u>(3 * frame_pixels_);
  Npp8u* resized_ = buffers_.allocate<Npp8u>(3 * pixels_ * frames_);
  float* floats_ = buffers_.allocate<float>(3 * pixels_ * frames_);
  NppiRect* crops_;
  NppiResizeBatchROI_Advanced* pairs_;
  NppiImageDescriptor* resized_list_;
  NppiImageDescriptor* rgb_list_;
  Own own_[calls]{};

  NppStreamContext ours_ = gpu().context();
  NppStreamContext peer_ = npp().context();
  void* fused_ = own_symbol((scene_.function + std::string("_Ctx")).c_str());
  void* decode_ = npp_symbol("nppicc", "nppiNV12ToRGB_709CSC_8u_P2C3R_Ctx");
  void* resize_ = npp_symbol("nppig", "nppiResizeSqrPixel_8u_C3R_Ctx");
  void* resize_batch_ = npp_symbol("nppig", "nppiResizeBatch_8u_C3R_Advanced_Ctx");
  void* convert_ = npp_symbol("nppidei", "nppiConvert_8u32f_C3R_Ctx");
  void* subtract_ = npp_symbol("nppial", "nppiSubC_32f_C3IR_Ctx");
  void* multiply_ = npp_symbol("nppial", "nppiMulC_32f_C3IR_Ctx");
  void* split_ = npp_symbol("nppidei", "nppiCopy_32f_C3P3R_Ctx");
};

void measure(benchmark::State& state, const Scene& scene) {
  const Preprocessing work(scene);
  const Memory& memory = *device_memory();
  while (state.KeepRunning()) {
    const Timing timing = time_batches(memory, calls, [&](int i) { work.fused(i); });
    state.SetIterationTime(timing.microseconds * 1e-6);
    state.counters["host_us"] = timing.host_microseconds;
  }
  const int launches = 6 + scene.crops;
  const Timing timing = time_batches(memory, calls, [&](int i) { work.chained(i); }, launches);
  state.counters["npp_us"] = timing.microseconds;
  state.counters["npp_host_us"] = timing.host_microseconds;
}

}  // namespace

void add_tensor_rows() {
  for (const Scene& scene : scenes) {
    if (!npp().is_present() || find_function(scene.function) == nullptr) continue;
    add_timed_row(std::string(scene.function) + "/" + scene.setting + "/chain", "video chain",
                  [&scene](benchmark::State& state) { measure(state, scene); });
  }
}

}  // namespace bench

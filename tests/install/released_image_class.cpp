// Every public member that the image class was released with. Only ever add to this file.
#include <type_traits>

#include "pixmill/image.hpp"

namespace {

struct Pitched {
  void* ptr;
  std::size_t pitch, xsize, ysize;
};

template <class Wanted, class Given>
void is(const Given& /*value*/) {
  static_assert(std::is_same_v<Given, Wanted>);
}

using View = pixmill::ImageView<Npp8u, 3>;
using Image = pixmill::v1::Image<Npp8u, 3>;
using pixmill::Ownership;

void use_any_image(pixmill::AnyImage& image, cudaStream_t stream, NppiRect roi) {
  is<NppiSize>(image.size());
  is<int>(image.width());
  is<int>(image.height());
  is<int>(image.pitch());
  is<std::size_t>(image.width_bytes());
  is<std::size_t>(image.total_bytes());
  is<cudaStream_t>(image.stream());
  is<bool>(image.on_host());
  is<NppiRect>(image.roi());
  is<NppiSize>(image.roi_size());
  is<NppiRect>(image.resize_rect(2, 2));
  is<NppiRect>(image.resize_rect(2, 2, 0.5, 0.5, NPPI_INTER_NN));
  image.set_stream(stream);
  image.synchronize();
  image.set_roi(roi);
  image.reset_roi();
  image.require_reachable(stream, "use");
}

void use_view(Npp8u* data, NppiSize size, cudaStream_t stream, const Pitched& pitched) {
  static_assert(std::is_same_v<View::value_type, Npp8u> && View::channels == 3);
  const View views[] = {View(), View(data, size, 9), View(data, size, 9, stream), View(pitched),
                        View(pitched, stream)};
  const View& view = views[0];
  is<Pitched>(view.pitched_ptr<Pitched>());
  is<Npp8u*>(view.data());
  is<Npp8u*>(view.roi_data());
  is<View>(view.view());
  is<View>(view.view({0, 0, 1, 1}));
  is<View>(view.whole());
  view.copy_from(data);
  view.copy_from(data, 9);
  view.copy_from(view);
  view.copy_to(data);
  view.copy_to(data, 9);
  view.copy_to(view);
  view.copy_from_async(data, 9, stream);
  view.copy_from_async(view, stream);
  view.copy_to_async(data, 9, stream);
  view.copy_to_async(view, stream);
}

void use_image(Npp8u* data, NppiSize size, cudaStream_t stream, const Pitched& pitched) {
  Image images[] = {Image(),
                    Image(size),
                    Image(size, stream),
                    Image(3, 2),
                    Image(3, 2, stream),
                    Image(View(), Ownership::borrow),
                    Image(data, size, 9, Ownership::take),
                    Image(data, size, 9, Ownership::take, stream),
                    Image(pitched, Ownership::borrow),
                    Image(pitched, Ownership::borrow, stream)};
  static_assert(std::is_nothrow_move_constructible_v<Image> &&
                std::is_nothrow_move_assignable_v<Image>);
  is<bool>(images[0].owns_memory());
  use_any_image(images[0], stream, {});
}

void use_buffer(cudaStream_t stream) {
  using Buffer = pixmill::Buffer<int>;
  const std::vector<int> values(2);
  const Buffer buffers[] = {Buffer(2),      Buffer(2, stream),
                            Buffer(values), Buffer(values, stream),
                            Buffer{1, 2},   Buffer({1, 2}, stream)};
  is<int*>(buffers[0].data());
  is<std::size_t>(buffers[0].size());
  is<std::vector<int>>(buffers[0].to_host());
  const pixmill::Scratch scratch = buffers[0];
  is<void*>(scratch.data);
  is<std::size_t>(scratch.bytes);
}

}  // namespace

int main() try {
  use_view(nullptr, {}, nullptr, {});
  use_image(nullptr, {}, nullptr, {});
  use_buffer(*pixmill::OnStream(PIXMILL_HOST_STREAM));
  pixmill::check(NPP_SUCCESS);
  throw pixmill::Error(NPP_SIZE_ERROR, "It is only compiled.");
} catch (const pixmill::Error& error) {
  static_assert(std::is_base_of_v<std::runtime_error, pixmill::Error>);
  return error.status();
}

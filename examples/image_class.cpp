// Blends two 32-bit images through the C++ interface, and measures how far the result moved.
#include <iostream>
#include <pixmill/image.hpp>

int main() try {
  cudaStream_t stream = pixmillGpuCount() > 0 ? nullptr : PIXMILL_HOST_STREAM;
  using Rgba = pixmill::Image<Npp32u, 4>;
  const Rgba front(640, 480, stream);
  const Rgba back(640, 480, stream);
  const Rgba blend(640, 480, stream);

  pixmill::set({0, 0, 0, 0}, front);
  pixmill::set({9000, 0, 0, 1U << 31}, front.view({100, 100, 200, 200}));
  pixmill::set({1000, 2000, 3000, NPP_MAX_32U}, back);
  pixmill::alpha_comp(front, back, blend, NPPI_OP_ALPHA_OVER);

  const pixmill::Buffer<double> error(1, stream);
  pixmill::maximum_error(blend, back, error.data());
  std::cout << "largest change: " << error.to_host()[0] << '\n';
} catch (const pixmill::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}

// A small array travels in the arguments of kernels. Unlike a copy's source, those are taken at
// once, so the host need neither wait nor keep the array, in a graph too.
#include <array>

#include "gpu/launch.cuh"

namespace pixmill {
namespace {

constexpr int upload_threads = 256;

template <int Bytes>
__global__ void upload_kernel(const __grid_constant__ std::array<Npp8u, Bytes> piece, Npp8u* to,
                              int bytes) {
  cuda::wait_for_stream();
  const int i = blockIdx.x * upload_threads + threadIdx.x;
  if (i < bytes) to[i] = piece[i];
}

template <int Bytes>
void upload_in_pieces(const Npp8u* from, Npp8u* to, std::size_t bytes, cudaStream_t stream) {
  std::array<Npp8u, Bytes> piece{};
  for (std::size_t done = 0; done < bytes; done += Bytes) {
    const auto count = static_cast<int>(lesser<std::size_t>(bytes - done, Bytes));
    std::memcpy(piece.data(), from + done, count);
    const auto blocks = divide_up<unsigned>(count, upload_threads);
    cuda::launch_early(upload_kernel<Bytes>, {blocks, upload_threads}, stream, piece, to + done,
                       count);
  }
}

}  // namespace

void gpu::upload(const void* from, void* to, std::size_t bytes, cudaStream_t stream) {
  // A launch copies all its arguments, and takes at most 4 KiB of them.
  const auto upload = bytes <= 256 ? upload_in_pieces<256> : upload_in_pieces<4000>;
  upload(static_cast<const Npp8u*>(from), static_cast<Npp8u*>(to), bytes, stream);
}

}  // namespace pixmill

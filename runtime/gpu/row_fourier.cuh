// Half a warp's Fourier transform of 512 real numbers in double precision, for correlations.
//
// It gives their polynomial's values at the 256 roots of x^256 = i. Unlike the usual frequencies,
// none of those is real or another's conjugate, so a complex transform of half the length gives
// them as they are. A correlation then wraps round with its sign changed.
#pragma once

#include "gpu/launch.cuh"

namespace pixmill::cuda {

struct alignas(16) Phasor {
  double real, imaginary;

  __device__ Phasor operator+(Phasor other) const {
    return {real + other.real, imaginary + other.imaginary};
  }
  __device__ Phasor operator-(Phasor other) const {
    return {real - other.real, imaginary - other.imaginary};
  }
  __device__ Phasor operator*(Phasor other) const {
    return {std::fma(real, other.real, -imaginary * other.imaginary),
            std::fma(real, other.imaginary, imaginary * other.real)};
  }
  __device__ Phasor conjugate() const { return {real, -imaginary}; }

  __device__ void add_product(Phasor a, Phasor b) {
    real = std::fma(a.real, b.real, std::fma(-a.imaginary, b.imaginary, real));
    imaginary = std::fma(a.real, b.imaginary, std::fma(a.imaginary, b.real, imaginary));
  }
};

// It lies in shared memory.
class RowFourier {
 public:
  static constexpr int lanes = 16;
  static constexpr int bins = lanes * lanes;

  // In shared memory too. The spare column keeps a square's rows in different banks.
  struct Row {
    Phasor square[lanes][lanes + 1];

    __device__ Phasor& operator[](unsigned bin) { return square[bin / lanes][bin % lanes]; }
    __device__ Phasor operator[](unsigned bin) const { return square[bin / lanes][bin % lanes]; }
  };

  __device__ static int lane() { return static_cast<int>(threadIdx.x % lanes); }

  // By a block, which must then sync.
  __device__ void fill() {
#pragma unroll 1
    for (int k = Block::rank() / lanes; k < lanes; k += Block::size() / lanes) {
      Phasor& turn = turns_[k][lane()];
      sincospi(static_cast<double>(lane() * (1 - 4 * k)) / (2 * bins), &turn.imaginary, &turn.real);
    }
  }

  // `values[i]` has number 16 i + lane() of the row's first half, and that of its second half. It
  // becomes bin 16 lane() + i. The lanes exchange values through `room`.
  __device__ void forward_in_registers(Phasor (&values)[lanes], Row& room) const {
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = turned(values[i], i);
    transform<-1>(values);
#pragma unroll
    for (int i = 0; i < lanes; ++i) room.square[i][lane()] = values[i] * turns_[i][lane()];
    __syncwarp();
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = room.square[lane()][i];
    transform<-1>(values);
  }

  // The reverse, times 256.
  __device__ void backward_in_registers(Phasor (&values)[lanes], Row& room) const {
    transform<1>(values);
#pragma unroll
    for (int i = 0; i < lanes; ++i) room.square[lane()][i] = values[i];
    __syncwarp();
#pragma unroll
    for (int i = 0; i < lanes; ++i)
      values[i] = room.square[i][lane()] * turns_[i][lane()].conjugate();
    transform<1>(values);
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = turned(values[i], -i);
  }

  __device__ void forward(Phasor (&values)[lanes], Row& row) const {
    forward_in_registers(values, row);
#pragma unroll
    for (int i = 0; i < lanes; ++i) row.square[lane()][i] = values[i];
  }

  // Leaves the first half of the row, times 256, in the real parts.
  __device__ void backward(Row& row) const {
    Phasor values[lanes];
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = row.square[lane()][i];
    backward_in_registers(values, row);
#pragma unroll
    for (int i = 0; i < lanes; ++i) row.square[i][lane()].real = values[i].real;
  }

 private:
  // By 64ths of a circle, which must be a constant once loops are unrolled.
  __device__ __forceinline__ static Phasor turned(Phasor value, int steps) {
    constexpr double cosines[] = {1.0000000000000000,  0.99518472667219693, 0.98078528040323043,
                                  0.95694033573220882, 0.92387953251128674, 0.88192126434835505,
                                  0.83146961230254524, 0.77301045336273699, 0.70710678118654757,
                                  0.63439328416364549, 0.55557023301960229, 0.47139673682599781,
                                  0.38268343236508984, 0.29028467725446233, 0.19509032201612833,
                                  0.09801714032956077, 0.0000000000000000};
    const int rest = steps & 15;
    if (rest != 0) value = value * Phasor{cosines[rest], cosines[16 - rest]};
    if ((steps & 16) != 0) value = {-value.imaginary, value.real};
    if ((steps & 32) != 0) value = {-value.real, -value.imaginary};
    return value;
  }

  template <int Sign>
  __device__ static void transform(Phasor& a, Phasor& b, Phasor& c, Phasor& d) {
    const Phasor even = a + c, odd = b + d, across = a - c, up = turned(b - d, 16 * Sign);
    a = even + odd, b = across + up, c = even - odd, d = across - up;
  }

  template <int Sign>
  __device__ static void transform(Phasor (&values)[lanes]) {
    Phasor between[lanes];
#pragma unroll
    for (int i = 0; i < 4; ++i) {
      transform<Sign>(values[i], values[4 + i], values[8 + i], values[12 + i]);
#pragma unroll
      for (int k = 0; k < 4; ++k) between[4 * i + k] = turned(values[4 * k + i], 4 * Sign * i * k);
    }
#pragma unroll
    for (int k = 0; k < 4; ++k)
      transform<Sign>(between[k], between[4 + k], between[8 + k], between[12 + k]);
#pragma unroll
    for (int i = 0; i < lanes; ++i) values[i] = between[i];
  }

  Phasor turns_[lanes][lanes];
};

}  // namespace pixmill::cuda

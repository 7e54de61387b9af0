// A warp's exact products of small matrices of signed bytes, on the tensor cores.
//
// Lane 4g + t holds bytes 4t to 4t + 3 of each half of a row or column g, and of row g + 8.
#pragma once

#include "gpu/launch.cuh"

namespace pixmill::cuda {

// 16 rows of 32.
struct ByteRows {
  Npp32u upper_left, lower_left, upper_right, lower_right;

  // From shared memory. Lane i gives the left half of row i, and lane 16 + i its right half.
  __device__ static ByteRows load(const void* half_row) {
    ByteRows rows;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(rows.upper_left), "=r"(rows.lower_left), "=r"(rows.upper_right),
                   "=r"(rows.lower_right)
                 : "r"(static_cast<unsigned>(__cvta_generic_to_shared(half_row)))
                 : "memory");
    return rows;
  }
};

// 8 columns of 32.
struct ByteColumns {
  Npp32u upper, lower;
};

// Lane 4g + t has the sums of columns 2t and 2t + 1: in row g, and then in row g + 8.
__device__ inline void add_product(int (&sums)[4], ByteRows rows, ByteColumns columns) {
#if __CUDA_ARCH__ >= 800
  asm volatile(
      "mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, "
      "%9},"
      " {%0, %1, %2, %3};"
      : "+r"(sums[0]), "+r"(sums[1]), "+r"(sums[2]), "+r"(sums[3])
      : "r"(rows.upper_left), "r"(rows.lower_left), "r"(rows.upper_right), "r"(rows.lower_right),
        "r"(columns.upper), "r"(columns.lower));
#else
  const auto add_quarter = [](int& first, int& second, Npp32u row, Npp32u column) {
    asm volatile("mma.sync.aligned.m8n8k16.row.col.s32.s8.s8.s32 {%0, %1}, {%2}, {%3}, {%0, %1};"
                 : "+r"(first), "+r"(second)
                 : "r"(row), "r"(column));
  };
  add_quarter(sums[0], sums[1], rows.upper_left, columns.upper);
  add_quarter(sums[2], sums[3], rows.lower_left, columns.upper);
  add_quarter(sums[0], sums[1], rows.upper_right, columns.lower);
  add_quarter(sums[2], sums[3], rows.lower_right, columns.lower);
#endif
}

}  // namespace pixmill::cuda

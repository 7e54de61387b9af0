#include "cpu/row_window.hpp"

namespace pixmill::cpu {

void for_bands(NppiSize size, NppiSize window, Index column_bytes, Index cost,
               const std::function<void(Band)>& body) {
  // Half of a core's first cache.
  constexpr Index room = 24 << 10;
  // Neighbouring bands both read the columns between them, so a wide window needs wide bands.
  const Index wanted = greater(room / column_bytes, Index{4} * window.width);
  const Index most = round_up<Index>(wanted, vector_bytes);
  for_plain_ranges(size.height, cost, [&](int top, int bottom) {
    for (int left = 0, width = 0; left < size.width; left += width) {
      width = static_cast<int>(lesser<Index>(most, size.width - left));
      body(Band{left, width, top, bottom});
    }
  });
}

}  // namespace pixmill::cpu

#pragma once

namespace bench {

// Rows that time a batch of small frames beside NPP's loop, and beside one large image.
void add_batch_rows();

}  // namespace bench

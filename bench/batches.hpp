#pragma once

namespace bench {

// Rows that time a batch of small frames beside NPP's loop, and beside one large image;
// and such frames one by one in a graph.
void add_batch_rows();

}  // namespace bench

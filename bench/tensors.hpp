#pragma once

namespace bench {

// Rows that time the shipped pipelines beside the chains of NPP calls that they replace.
void add_tensor_rows();

}  // namespace bench

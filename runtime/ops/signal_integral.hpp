#pragma once

#include "nppdefs.h"

namespace pixmill {

struct WrappingSum {
  using Element = Npp32s;
  using Number = Npp32u;
};

}  // namespace pixmill

// Scopes whose calls are fused, under the names that the specs give them.
#pragma once

#include "fusion/compiler.hpp"
#include "fusion/scope.hpp"

namespace pixmill {

using fusion::begin_scope;
using fusion::compiler_version;
using fusion::discard_image;
using fusion::discard_range;
using fusion::end_scope;
using fusion::explain_scope;

}  // namespace pixmill

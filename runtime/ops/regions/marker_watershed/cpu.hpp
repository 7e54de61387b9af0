// Its passes, and the distance transform that breaks their ties.
#pragma once

#include "ops/regions/distance/cpu.hpp"

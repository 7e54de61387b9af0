// What every fused kernel is made of, besides its stages.
#pragma once

#include "fusion/kernel/measures.cuh"
#include "fusion/kernel/planes.cuh"
#include "fusion/kernel/window.cuh"

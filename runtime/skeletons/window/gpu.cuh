#pragma once

#include "skeletons/neighbourhood/gpu.cuh"
#include "skeletons/window/job.hpp"

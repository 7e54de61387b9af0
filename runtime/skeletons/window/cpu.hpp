#pragma once

#include "skeletons/neighbourhood/cpu.hpp"
#include "skeletons/window/job.hpp"

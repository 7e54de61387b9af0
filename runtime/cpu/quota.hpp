// How many cores' worth of time a container gives this process.
#pragma once

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>

#include "nppdefs.h"

namespace pixmill::cpu {

// Of one control group, in either version's files. "max" and -1 mean no limit.
inline double group_quota(const std::string& folder) {
  double quota = 0, period = 0;
  std::ifstream(folder + "/cpu.cfs_quota_us") >> quota;
  std::ifstream(folder + "/cpu.cfs_period_us") >> period;
  std::ifstream(folder + "/cpu.max") >> quota >> period;
  return quota > 0 && period > 0 ? quota / period : NPP_MAX_32S;
}

// The least quota of the process's groups and their parents, rounded up. A container may see its
// own group at the root of the tree, under a path that does not exist there.
inline int quota_in_cores(const std::string& memberships = "/proc/self/cgroup",
                          const std::string& tree = "/sys/fs/cgroup") {
  double least = NPP_MAX_32S;
  std::ifstream lines(memberships);
  for (std::string id, controllers, path; std::getline(lines, id, ':') &&
                                          std::getline(lines, controllers, ':') &&
                                          std::getline(lines, path);) {
    const bool is_unified = controllers.empty();
    if (!is_unified && (',' + controllers + ',').find(",cpu,") == std::string::npos) continue;
    const std::string root = is_unified ? tree : tree + "/cpu";
    for (path += '/'; path.find('/') != std::string::npos;) {
      path.resize(path.rfind('/'));
      least = std::min(least, group_quota(root + path));
    }
  }
  return static_cast<int>(std::ceil(least));
}

}  // namespace pixmill::cpu

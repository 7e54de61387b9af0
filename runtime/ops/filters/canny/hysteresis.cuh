// Finds the weak ridges that lead to an edge, however long the way, in a fixed number of launches.
//
// Each run of weak ridges in a row of a strip is a node of a forest. Runs that touch are joined
// into one tree, and those that touch an edge are joined to the root `edge`. The trees' shapes
// depend on the order of the threads, but which nodes they hold does not.
#pragma once

#include "gpu/launch.cuh"
#include "ops/filters/canny/job.hpp"

namespace pixmill::cuda {

__device__ inline Npp32u with_sides(Npp32u bits) { return bits | bits << 1 | bits >> 1; }

// The first bit of each run.
__device__ inline Npp32u run_starts(Npp32u bits) { return bits & ~(bits << 1); }

// A carry travels along it.
__device__ inline Npp32u first_run(Npp32u bits) { return bits & ~(bits + (bits & -bits)); }

// All of `within` that some of its bits lead to, in a tile that has a row in each lane.
__device__ inline Npp32u flood(Npp32u reached, Npp32u within) {
  for (;;) {
    const Npp32u near =
        reached | __shfl_up_sync(whole_warp, reached, 1) | __shfl_down_sync(whole_warp, reached, 1);
    const Npp32u next = with_sides(near) & within;
    if (__all_sync(whole_warp, next == reached)) return reached;
    reached = next | (within & ~(within + next));  // The carry runs on to each run's end.
  }
}

class RidgeForest {
 public:
  __device__ explicit RidgeForest(const EdgeBits& bits) : bits_(bits) {}

  // A warp settles what it can within a tile of `rows`, and stores it. The weak ridges that are
  // left reach the tile's rim, and each group of them becomes a tree.
  __device__ void plant(int strip, int top, int rows, Npp32u ridges, Npp32u strong) const {
    const int y = top + Warp::rank();
    const Npp32u rim = y == top || y == top + rows - 1 ? ~0U : 2 | 1 << EdgeBits::strip_width;
    const Npp32u edges = flood(ridges & strong, ridges);
    const Npp32u weak = flood(ridges & ~edges & rim, ridges & ~edges);
    if (Warp::rank() < rows) bits_.at(strip, y) = {weak, edges};

    const auto first_node = [&](Npp32u runs) {
      return node(strip, y, __popc(run_starts(weak) & (runs & -runs) - 1));
    };
    for (Npp32u rest = weak; const Npp32u lanes = __ballot_sync(whole_warp, rest != 0);) {
      const int lane = __ffs(lanes) - 1;
      const Node root = __shfl_sync(whole_warp, first_node(rest), lane);
      Npp32u group = flood(Warp::rank() == lane ? first_run(rest) : 0, rest);
      rest ^= group;
#pragma unroll 1
      for (; group != 0; group ^= first_run(group)) parent(first_node(group)) = root;
    }
  }

  // Joins a pixel to those that it touches in the tile before its own, one step `back`.
  __device__ void link(int x, int y, NppiPoint back) const {
    const Node own = node_at(x, y);
    const Node facing = node_at(x - back.x, y - back.y);
    const Node before = node_at(x - back.x - back.y, y - back.y - back.x);
    const Node after = node_at(x - back.x + back.y, y - back.y + back.x);
    if (own == no_ridge) return;
    // A ridge straight across is itself joined to the other two.
    join(own, facing != no_ridge ? facing : before);
    if (facing == no_ridge) join(own, after);
  }

  // Of a row, once all are linked.
  __device__ Npp32u all_edges(int strip, int y) const {
    auto [rest, edges] = bits_.or_empty(strip, y);
#pragma unroll 1
    for (int run = 0; rest != 0; rest ^= first_run(rest), ++run) {
      if (root(node(strip, y, run)) == edge) edges |= first_run(rest);
    }
    return edges;
  }

 private:
  using Node = Npp32u;
  static constexpr Node edge = 0;
  static constexpr Node no_ridge = ~0U;

  // The first runs of all rows lie together, since most rows have few.
  __device__ Node node(int strip, int y, int run) const {
    return (static_cast<Node>(run) * bits_.strips + strip) * bits_.height + y + 1;
  }

  __device__ Node node_at(int x, int y) const {
    const int strip = x < 0 ? -1 : x / EdgeBits::strip_width;
    const Npp32u bit = 2U << (x - strip * EdgeBits::strip_width);
    const auto [weak, edges] = bits_.or_empty(strip, y);
    if ((weak & bit) == 0) return (edges & bit) != 0 ? edge : no_ridge;
    return node(strip, y, __popc(run_starts(weak) & (2 * bit - 1)) - 1);
  }

  __device__ Node& parent(Node child) const { return bits_.parents[child - 1]; }

  // A root is hung under one of lower rank. In the nodes' own order, a long line would make a tree
  // as deep as itself; scattered by the golden ratio, it makes a balanced one.
  __device__ static Npp32u rank(Node node) { return node * 0x9E3779B1; }

  // Shortens the path as it climbs. It reads past L1, which would hide what other blocks did.
  __device__ Node root(Node node) const {
    for (Node below = edge; node != edge;) {
      const Node above = __ldcg(&parent(node));
      if (above == node) break;
      if (below != edge) __stcg(&parent(below), above);
      below = node;
      node = above;
    }
    return node;
  }

  // Most groups still have the roots that they were planted with, so the first try takes one step.
  __device__ void join(Node a, Node b) const {
    if (b == no_ridge) return;
    a = a == edge ? edge : __ldcg(&parent(a));
    b = b == edge ? edge : __ldcg(&parent(b));
    while (a != b) {
      const Node child = rank(a) > rank(b) ? a : b;
      const Node other = a ^ b ^ child;
      const Node before = atomicCAS(&parent(child), child, other);
      if (before == child) return;
      a = root(before);
      b = root(other);
    }
  }

  const EdgeBits& bits_;
};

}  // namespace pixmill::cuda

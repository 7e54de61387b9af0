// Finds the weak ridges that lead to an edge, however long the way, in a fixed number of launches.
//
// Each run of weak ridges in a row of a strip is a node of a forest. Runs that touch are joined
// into one tree, and those that touch an edge are joined to the root `edge`. The trees' shapes
// depend on the order of the threads, but which nodes they hold does not.
#pragma once

#include "cuda/launch.cuh"
#include "jobs/edges.hpp"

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

  // Joins a row's runs to the edges around them, and to the runs of the tiles above and on the
  // left.
  __device__ void link(int strip, int y, bool starts_tile) const {
    constexpr int width = EdgeBits::strip_width;
    if (bits_.or_empty(strip, y).weak == 0) return;
    EdgeBits::Row near[3][3];
    Npp32u edges = 0;
#pragma unroll
    for (int i = 0; i < 3; ++i) {
#pragma unroll
      for (int j = 0; j < 3; ++j) near[i][j] = bits_.or_empty(strip + j - 1, y + i - 1);
      edges |= near[i][0].edges >> width | near[i][1].edges | near[i][2].edges << width;
    }
    const auto runs_in = [](Npp32u bits) { return __popc(run_starts(bits)); };
    const Npp32u above = near[0][1].weak;
    const Npp32u corners = near[0][0].weak >> width | near[0][2].weak << width;

    int run = 0;
#pragma unroll 1
    for (Npp32u rest = near[1][1].weak; rest != 0; rest ^= first_run(rest), ++run) {
      const Npp32u reach = with_sides(first_run(rest));
      // One loop for all kinds of neighbour, so that a warp's lanes wait for memory together.
      constexpr int on_left = 32;
      constexpr int an_edge = 33;
      Npp64u links = run_starts(starts_tile ? reach & above : 0) | (reach & corners) |
                     Npp64u{reach & near[1][0].weak >> width} << on_left |
                     Npp64u{(reach & edges) != 0} << an_edge;
#pragma unroll 1
      for (; links != 0; links &= links - 1) {
        const int bit = __ffsll(links) - 1;
        Node other = node(strip, y - 1, runs_in(above & (2U << bit % 32) - 1) - 1);
        if (bit == 0) other = node(strip - 1, y - 1, runs_in(near[0][0].weak) - 1);
        if (bit == width + 1) other = node(strip + 1, y - 1, 0);
        if (bit == on_left) other = node(strip - 1, y, runs_in(near[1][0].weak) - 1);
        join(node(strip, y, run), bit == an_edge ? edge : other);
      }
    }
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

  // The first runs of all rows lie together, since most rows have few.
  __device__ Node node(int strip, int y, int run) const {
    return (static_cast<Node>(run) * bits_.strips + strip) * bits_.height + y + 1;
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
    a = __ldcg(&parent(a));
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

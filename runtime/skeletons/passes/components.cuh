// Connected components in three launches, whatever the picture. A warp joins the runs of a tile in
// shared memory; the tiles are joined along their seams; and the ways through the seams are cut
// short.
#pragma once

#include "gpu/launch.cuh"
#include "skeletons/passes/forest.hpp"
#include "skeletons/passes/tuning.cuh"

namespace pixmill::cuda {

// A lane's column of a tile, with a bit for each row: which pixels match which of their neighbours.
struct ColumnLinks {
  Npp32u members = 0, left = 0, up = 0, up_left = 0, up_right = 0;
};

template <passes::Graph Graph>
__device__ ColumnLinks column_links(const Graph& graph, int x, int top) {
  const auto [width, height] = graph.forest.size;
  const int column = lesser(x, width - 1);
  const int last_row = lesser(component_rows, height - top) - 1;
  const Npp32u inside = x < width ? (2U << last_row) - 1 : 0;
  ColumnLinks links;
  if constexpr (Graph::is_mask) {
#pragma unroll 16
    for (int row = 0; row < component_rows; ++row)
      links.members |= graph.key(column, top + lesser(row, last_row)) << row;
    const Npp32u own = links.members &= inside;
    const Npp32u left = __shfl_up_sync(whole_warp, own, 1);
    const Npp32u right = __shfl_down_sync(whole_warp, own, 1);
    links = {own, left, own << 1, left << 1, right << 1};
  } else {
    Npp32u keys[component_rows];
#pragma unroll
    for (int row = 0; row < component_rows; ++row)
      keys[row] = graph.key(column, top + lesser(row, last_row));
#pragma unroll
    for (int row = 0; row < component_rows; ++row) {
      const Npp32u left = __shfl_up_sync(whole_warp, keys[row], 1);
      if (left == keys[row]) links.left |= 1U << row;
      if (row > 0 && left == keys[row - 1]) links.up_right |= 1U << row;
      if (row > 0 && keys[row - 1] == keys[row]) links.up |= 1U << row;
      if (row + 1 < component_rows && left == keys[row + 1]) links.up_left |= 2U << row;
    }
    // So far it describes the lane to the left.
    links.up_right = __shfl_down_sync(whole_warp, links.up_right, 1);
    links.members = inside;
  }
  const Npp32u with_left = Warp::rank() > 0 ? links.members : 0;
  const Npp32u with_right = Warp::rank() < warp_size - 1 && x < width - 1 ? links.members : 0;
  return {links.members, links.left & with_left, links.up & links.members,
          links.up_left & with_left, links.up_right & with_right};
}

// The forest of one tile. The lanes read and write it in turns, so none reads what another writes.
class TileForest {
 public:
  __device__ explicit TileForest(int* parents) : parents_(parents) {}

  // Each run of a row starts as a tree.
  __device__ void plant(Npp32u left) const {
    const unsigned so_far = (2U << Warp::rank()) - 1;
#pragma unroll 8
    for (int row = 0; row < component_rows; ++row) {
      const unsigned starts = __ballot_sync(whole_warp, (left >> row & 1) == 0);
      parents_[node(row)] = row * warp_size + (31 - __clz(starts & so_far));
    }
    __syncwarp();
  }

  // Two runs are joined once, where they first touch.
  __device__ void join_runs(const ColumnLinks& links, bool joins_corners) const {
    const Npp32u after = __shfl_down_sync(whole_warp, links.left, 1);
    const Npp32u right = Warp::rank() < warp_size - 1 ? after : 0;
    const Npp32u open = joins_corners ? ~links.up : 0;
    Npp32u first =
        (links.up & ~(links.left & links.up_left)) | (links.up_left & open & ~links.left);
    Npp32u second = links.up_right & open & ~right;
    for (int a = 0, b = 0; __any_sync(whole_warp, a != b || (first | second) != 0);) {
      if (const Npp32u rows = first | second; a == b && rows != 0) {
        const Npp32u bit = rows & -rows;
        const bool is_first = (first & bit) != 0;
        a = node(__ffs(bit) - 1);
        b = a - warp_size + (!is_first ? 1 : (links.up & bit) != 0 ? 0 : -1);
        second &= is_first ? ~0U : ~bit;
        first &= ~bit;
      }
      if (a != b) a = root(a), b = root(b);
      __syncwarp();
      if (a != b) {
        const int child = greater(a, b);
        b = lesser(a, b);
        const int before = atomicMin(&parents_[child], b);
        a = before == child ? b : before;
      }
      __syncwarp();
    }
  }

  // Of the lane's pixel. Rows are asked for from the top, so each finds short ways above it.
  __device__ int settle(int row) const {
    const int found = root(node(row));
    __syncwarp();
    parents_[node(row)] = found;
    __syncwarp();
    return found;
  }

 private:
  __device__ static int node(int row) { return row * warp_size + Warp::rank(); }

  __device__ int root(int node) const {
    for (node = parents_[node];;) {
      const int above = parents_[node];
      if (above == node) return node;
      node = above;
    }
  }

  int* parents_;
};

template <class Graphs>
__global__ void __launch_bounds__(component_warps* warp_size)
    tile_components_kernel(Graphs graphs, int first_frame, Tiles tiles) {
  __shared__ int parents[component_warps][component_rows * warp_size];
  wait_for_stream();
  const auto& graph = graphs.frame(first_frame + blockIdx.y);
  const passes::Forest& forest = graph.forest;
  const unsigned index = Warp::uniform(blockIdx.x * component_warps + Warp::index());
  if (index >= tiles.count) return;
  const int left = tiles.column(index) * warp_size;
  const int top = tiles.row(index) * component_rows;
  if (left >= forest.size.width || top >= forest.size.height) return;

  const int x = left + Warp::rank();
  const ColumnLinks links = column_links(graph, x, top);
  const TileForest tile(parents[Warp::index()]);
  tile.plant(links.left);
  tile.join_runs(links, graph.joins_corners);
  const int rows = lesser(component_rows, forest.size.height - top);
  for (int row = 0; row < rows; ++row) {
    const auto root = static_cast<unsigned>(tile.settle(row));
    const auto node = forest.node(left + root % warp_size, top + root / warp_size);
    if (x < forest.size.width)
      forest.parent(x, top + row) = (links.members >> row & 1) != 0 ? node : forest.none;
  }
}

// The pixels of the tiles' first rows, and then of their first columns.
struct Seams {
  NppiSize size;
  Npp32u in_rows = static_cast<Npp32u>((size.height - 1) / component_rows) * size.width;

  PIXMILL_SHARED Index count() const {
    if (size.width <= 0 || size.height <= 0) return 0;
    return in_rows + Index{(size.width - 1) / warp_size} * size.height;
  }

  // The step that crosses the seam.
  __device__ NppiPoint back(Npp32u i) const {
    return i < in_rows ? NppiPoint{0, 1} : NppiPoint{1, 0};
  }

  __device__ NppiPoint pixel(Npp32u i) const {
    const Npp32u along = i < in_rows ? i : i - in_rows;
    const Npp32u length = i < in_rows ? size.width : size.height;
    const auto place = static_cast<int>(along % length);
    const auto seam = static_cast<int>(along / length) + 1;
    return i < in_rows ? NppiPoint{place, seam * component_rows}
                       : NppiPoint{seam * warp_size, place};
  }
};

template <passes::Graph Graph>
struct JoinSeams {
  Graph graph;
  Seams seams{graph.forest.size};

  PIXMILL_SHARED Index count() const { return seams.count(); }

  __device__ void operator()(Index i) const {
    const NppiPoint at = seams.pixel(i);
    const NppiPoint back = seams.back(i);
    const int within_tile = back.y != 0 ? at.x % warp_size : at.y % component_rows;
    passes::join_back(graph, at, back, within_tile != 0);
  }
};

// Tiles that were joined all at once hang in chains, which every pixel would otherwise climb.
template <passes::Graph Graph>
struct ShortenSeams {
  Graph graph;
  Seams seams{graph.forest.size};

  PIXMILL_SHARED Index count() const { return seams.count(); }

  __device__ void operator()(Index i) const {
    const passes::Forest& forest = graph.forest;
    const NppiPoint at = seams.pixel(i);
    const auto parent = passes::Atomic::load(forest.parent(at.x, at.y));
    if (parent == forest.none) return;
    // One lane of those that share a parent climbs for them all.
    const unsigned alike = __match_any_sync(__activemask(), parent);
    if (Warp::rank() != __ffs(alike) - 1) return;
    const auto root = forest.climb(parent);
    if (root == parent) return;
    passes::Atomic::lower(forest.parent(parent), root);
    passes::Atomic::lower(forest.parent(at.x, at.y), root);
  }
};

}  // namespace pixmill::cuda

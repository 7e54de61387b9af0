// Connected pixels as trees. A node is a pixel's index in row order, and its parent is never later,
// so a tree's root is its first pixel, in whatever order the threads joined it.
#pragma once

#include "core/view.hpp"
#include "skeletons/passes/atomics.hpp"

namespace pixmill::passes {

// Where a chain of indices ends, at one that points to itself. It halves the way for the others.
PIXMILL_SHARED Npp32u follow(Npp32u* next, Npp32u at) {
  for (;;) {
    const Npp32u near = Atomic::load(next[at]);
    const Npp32u far = Atomic::load(next[near]);
    if (near == far) return near;
    Atomic::store(next[at], far);
    at = far;
  }
}

struct Forest {
  using Node = Npp32u;
  // What the background has for a parent.
  static constexpr Node none = ~0U;

  View<Node> parents;
  NppiSize size;

  PIXMILL_SHARED Node node(int x, int y) const { return static_cast<Node>(y) * size.width + x; }
  PIXMILL_SHARED Node& parent(int x, int y) const { return parents.row(y)[x]; }

  PIXMILL_SHARED Node& parent(Node child) const {
    const auto width = static_cast<Node>(size.width);
    if (parents.step == Index{width} * Index{sizeof(Node)}) return parents.data[child];
    return parent(static_cast<int>(child % width), static_cast<int>(child / width));
  }

  // Once all are joined. A pass may meanwhile give pixels their roots for parents.
  PIXMILL_SHARED Node root(Node node) const {
    while (node != none) {
      const Node above = Atomic::peek(parent(node));
      if (above == node) break;
      node = above;
    }
    return node;
  }

  PIXMILL_SHARED Node root(int x, int y) const { return root(Atomic::peek(parent(x, y))); }

  // The root so far. It halves the way for the others.
  PIXMILL_SHARED Node climb(Node node) const {
    for (Node above = Atomic::load(parent(node)); above != node;) {
      const Node further = Atomic::load(parent(above));
      if (further != above) Atomic::lower(parent(node), further);
      node = above;
      above = further;
    }
    return node;
  }

  PIXMILL_SHARED void join(NppiPoint one, NppiPoint other) const {
    Node a = Atomic::load(parent(one.x, one.y));
    Node b = Atomic::load(parent(other.x, other.y));
    while (a != b) {
      a = climb(a);
      b = climb(b);
      if (a == b) return;
      const Node child = greater(a, b);
      b = lesser(a, b);
      // If another thread has hung it first, what it hung from is still to be joined.
      a = Atomic::lower(parent(child), b);
      if (a == child) return;
    }
  }
};

// Touching pixels with equal keys are joined. In a mask, keys are 0 or 1, and 0 is the background.
template <class Given>
concept Graph = requires(const Given& graph, Forest forest, bool yes, Npp32u key) {
  forest = graph.forest;
  yes = graph.joins_corners;
  yes = Given::is_mask;
  key = graph.key(0, 0);
};

// Joins a pixel to those that it touches in the line one step `back`. If it is known to be joined
// to the pixel before it on its own line, it leaves to that one what they share.
template <Graph Given>
PIXMILL_SHARED void join_back(const Given& graph, NppiPoint at, NppiPoint back, bool may_lean) {
  const Forest& forest = graph.forest;
  const Npp32u key = graph.key(at.x, at.y);
  if (Given::is_mask && key == 0) return;
  const auto matches = [&](NppiPoint p) {
    return p.x >= 0 && p.y >= 0 && p.x < forest.size.width && p.y < forest.size.height &&
           graph.key(p.x, p.y) == key;
  };
  const NppiPoint facing{at.x - back.x, at.y - back.y};
  const NppiPoint before{facing.x - back.y, facing.y - back.x};
  const NppiPoint after{facing.x + back.y, facing.y + back.x};
  const bool leans = may_lean && matches({at.x - back.y, at.y - back.x});
  const bool has_facing = matches(facing);
  const bool has_before = matches(before);
  if (has_facing && leans && has_before) return;
  if (!has_facing && !graph.joins_corners) return;
  if (has_facing || (has_before && !leans)) forest.join(at, has_facing ? facing : before);
  if (!has_facing && matches(after)) forest.join(at, after);
}

// The pass that gives each pixel its root for a parent.
struct Flatten {
  Forest forest;
  NppiSize size = forest.size;

  struct Ancestors {
    Forest::Node parent, grandparent;
  };

  PIXMILL_SHARED Ancestors read(int x, int y) const {
    const Forest::Node parent = Atomic::peek(forest.parent(x, y));
    return {parent, parent == Forest::none ? parent : Atomic::peek(forest.parent(parent))};
  }

  PIXMILL_SHARED Forest::Node operator()(int x, int y, Ancestors known) const {
    if (known.parent == known.grandparent) return known.parent;
    const Forest::Node root = forest.root(known.grandparent);
    Atomic::store(forest.parent(x, y), root);
    return root;
  }
};

}  // namespace pixmill::passes

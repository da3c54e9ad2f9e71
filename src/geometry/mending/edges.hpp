#pragma once

// How a mesh's triangles hang together.

#include <numeric>
#include <span>
#include <vector>

#include "geometry/mesh.hpp"

namespace pawl {

using Corners = std::array<uint32_t, 3>;

/// Twice the area, along the front.
inline Vec3 areaVectorOf(const Mesh& mesh, const Corners& corners) {
  const Vec3 first = mesh.vertices[corners[0]];
  return cross(mesh.vertices[corners[1]] - first, mesh.vertices[corners[2]] - first);
}

/// Keeps the triangles that are not marked.
void dropTriangles(Mesh& mesh, const std::vector<bool>& isDropped);

/// One triangle's side, as it winds.
struct HalfEdge {
  uint32_t from, to, apex, triangle;
};

/// The sides of all triangles, gathered by the edge that they lie on.
class Edges {
 public:
  using Edge = std::span<const HalfEdge>;

  explicit Edges(const Mesh& mesh);
  Edges(const Edges&) = delete;
  Edges& operator=(const Edges&) = delete;

  auto begin() const { return edges_.begin(); }
  auto end() const { return edges_.end(); }

  /// Those with an odd number of triangles, of which a closed mesh has none.
  std::vector<Edge> open() const;

 private:
  std::vector<HalfEdge> halves_;
  std::vector<Edge> edges_;
};

/// Each once.
std::vector<uint32_t> endsOf(std::span<const Edges::Edge> edges);

/// Sets of triangles, which know of each member whether it winds against their first.
class Patches {
 public:
  explicit Patches(size_t triangles) : parents_(triangles), isAgainstParent_(triangles) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint32_t firstOf(uint32_t triangle);
  bool isAgainstFirst(uint32_t triangle) { return firstOf(triangle) != triangle && isAgainstParent_[triangle]; }
  /// Makes two triangles on one edge neighbours. False if no winding suits that and the earlier joins.
  bool join(const HalfEdge& a, const HalfEdge& b);

 private:
  std::vector<uint32_t> parents_;
  std::vector<bool> isAgainstParent_;
};

}  // namespace pawl

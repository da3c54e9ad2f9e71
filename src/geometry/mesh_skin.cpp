// The features of a mesh. Each triangle knows its neighbours, so inner edges give no contact.

#include <algorithm>
#include <tuple>

#include "geometry/surface.hpp"

namespace pawl {
namespace {

constexpr double kHalfTurn = kFullTurn / 2;

/// One side of one triangle.
struct Border {
  uint32_t low, high, triangle, side;
  double turn = kHalfTurn;  // from its triangle to the neighbour, above 0 over a ridge; this at an open rim

  bool isRim() const { return turn == kHalfTurn; }
};

struct Vertex {
  std::vector<Vec3> ridges, sharp, normals;  // all edges that leave it, those that are features, and its faces'
  double crease = 0;  // the sharpest turn of a hollow edge, as seen from a side that collides; not above 0
};

class MeshSkin {
 public:
  MeshSkin(const Mesh& mesh, Skin& skin) : mesh_(mesh), skin_(skin), vertices_(mesh.vertices.size()) {
    for (uint32_t k = 0; k < mesh.triangles.size(); ++k) {
      for (uint32_t side = 0; side < 3; ++side) {
        const auto [low, high] = std::minmax(mesh.triangles[k][side], mesh.triangles[k][(side + 1) % 3]);
        borders_.push_back({low, high, k, side});
        if (!isTwoSided()) vertices_[mesh.triangles[k][side]].normals.push_back(normalOf(k));
      }
    }
    std::ranges::sort(borders_, {}, [](const Border& b) { return std::tuple(b.low, b.high, b.triangle); });
    skin.isConvex = false;
    forEachEdge([&](std::span<Border> edge) { join(edge); });
    forEachEdge([&](std::span<Border> edge) { addEdges(edge); });
    addFacets();
    addCorners();
  }

 private:
  bool isTwoSided() const { return mesh_.kind == Mesh::Kind::TwoSided; }
  Vec3 corner(uint32_t triangle, uint32_t k) const { return mesh_.vertices[mesh_.triangles[triangle][k % 3]]; }
  Vec3 normalOf(uint32_t k) const { return unit(cross(corner(k, 1) - corner(k, 0), corner(k, 2) - corner(k, 0))); }
  Vec3 wayOf(const Border& b) const { return unit(corner(b.triangle, b.side + 1) - corner(b.triangle, b.side)); }
  bool rises(const Border& b) const { return mesh_.triangles[b.triangle][b.side] == b.low; }
  bool isSharp(const Border& b) const { return (isTwoSided() ? std::abs(b.turn) : b.turn) >= kSmooth; }

  template <class Visit>
  void forEachEdge(Visit visit) {
    for (auto begin = borders_.begin(); begin != borders_.end();) {
      const auto end = std::find_if(begin, borders_.end(),
                                    [&](const Border& b) { return b.low != begin->low || b.high != begin->high; });
      visit(std::span(std::exchange(begin, end), end));
    }
  }

  /// Where more than two triangles meet, each takes the neighbour that comes first in front of it.
  void join(std::span<Border> edge) {
    for (Border& own : edge) {
      const Vec3 normal = normalOf(own.triangle);
      for (const Border& other : edge) {
        if (rises(other) == rises(own)) continue;
        const Vec3 next = normalOf(other.triangle);
        own.turn = std::min(own.turn, std::atan2(dot(cross(normal, next), wayOf(own)), dot(normal, next)));
      }
    }
    const Border& first = edge[0];
    const Vec3 way = unit(mesh_.vertices[first.high] - mesh_.vertices[first.low]);
    for (const uint32_t end : {first.low, first.high}) {
      Vertex& vertex = vertices_[end];
      vertex.ridges.push_back(end == first.low ? way : -way);
      if (isSharp(first)) vertex.sharp.push_back(vertex.ridges.back());
      if (!first.isRim()) vertex.crease = std::min(vertex.crease, isTwoSided() ? -std::abs(first.turn) : first.turn);
    }
  }

  void addEdges(std::span<const Border> edge) {
    for (const Border& own : edge) {
      if (!isSharp(own) || (!own.isRim() && !rises(own))) continue;
      const double turn = own.isRim() && mesh_.kind == Mesh::Kind::OneSided ? kHalfTurn / 2 : own.turn;
      const Vec3 normal = normalOf(own.triangle);
      const Vec3 middle = normal * std::cos(turn / 2) + cross(wayOf(own), normal) * std::sin(turn / 2);
      const auto openingAt = [&](uint32_t end) {
        return vertices_[end].crease <= -kSmooth || !isCorner(vertices_[end]) ? openingFor(vertices_[end].crease) : 0;
      };
      skin_.features.push_back(edgeOf(mesh_.vertices[own.low], mesh_.vertices[own.high], turn > 0 ? middle : -middle,
                                      std::abs(turn) / 2, {openingAt(own.low), openingAt(own.high)}));
    }
  }

  void addFacets() {
    std::vector<std::array<double, 3>> turns(mesh_.triangles.size());
    for (const Border& border : borders_) turns[border.triangle][border.side] = border.turn;
    const auto behind = [](double turn) { return turn != kHalfTurn ? openingFor(-turn) : 0; };
    for (uint32_t k = 0; k < mesh_.triangles.size(); ++k) {
      const auto [first, second, third] = turns[k];
      skin_.features.push_back(facetOf(std::array{corner(k, 0), corner(k, 1), corner(k, 2)},
                                       {openingFor(first), openingFor(second), openingFor(third)}));
      if (!isTwoSided()) continue;
      skin_.features.push_back(facetOf(std::array{corner(k, 0), corner(k, 2), corner(k, 1)},
                                       {behind(third), behind(second), behind(first)}));
    }
  }

  static bool isCorner(const Vertex& vertex) {
    return vertex.sharp.size() > 2 || (vertex.sharp.size() == 2 && norm(vertex.sharp[0] + vertex.sharp[1]) >= kSmooth);
  }

  void addCorners() {
    for (size_t k = 0; k < vertices_.size(); ++k) {
      Vertex& vertex = vertices_[k];
      if (!isCorner(vertex)) continue;
      if (mesh_.kind == Mesh::Kind::OneSided && vertex.normals.size() < vertex.ridges.size()) {  // it is on the rim
        vertex.ridges.push_back(-vertex.normals[0]);
        vertex.normals.clear();
      }
      skin_.features.push_back(cornerOf(mesh_.vertices[k], std::move(vertex.ridges), vertex.normals));
    }
  }

  const Mesh& mesh_;
  Skin& skin_;
  std::vector<Border> borders_;
  std::vector<Vertex> vertices_;
};

}  // namespace

void addFeatures(const Mesh& mesh, Skin& skin) { const MeshSkin added(mesh, skin); }

}  // namespace pawl

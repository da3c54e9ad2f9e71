// Closing seams: vertices that should be one, and vertices on the side of a triangle that does not know them.

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "geometry/mending/extent_tree.hpp"
#include "geometry/mending/steps.hpp"

namespace pawl {
namespace {

/// The vertices that stay, in cubic cells so wide that a search mostly stays in one.
class Keepers {
 public:
  Keepers(std::span<const Vec3> points, Vec3 lowest, double reach) : points_(points), reach_(reach) {
    origin_ = lowest - Vec3{1, 1, 1} * (kCell / 2 * reach);
  }

  /// The nearest within reach, or else this one, which then stays.
  uint32_t standIn(uint32_t vertex) {
    const Vec3 point = points_[vertex], margin{reach_, reach_, reach_};
    const Cell low = cellOf(point - margin), high = cellOf(point + margin);
    uint32_t best = vertex;
    double nearest = reach_;
    const auto searchCell = [&](Cell cell) {
      for (auto [entry, end] = cells_.equal_range(keyOf(cell)); entry != end; ++entry) {
        const double distance = norm(points_[entry->second] - point);
        if (distance <= nearest) nearest = distance, best = entry->second;
      }
    };
    for (uint64_t x = low[0]; x <= high[0]; ++x) {
      for (uint64_t y = low[1]; y <= high[1]; ++y) {
        for (uint64_t z = low[2]; z <= high[2]; ++z) searchCell({x, y, z});
      }
    }
    if (best == vertex) cells_.emplace(keyOf(cellOf(point)), vertex);
    return best;
  }

 private:
  static constexpr double kCell = 16;  // in reaches
  using Cell = std::array<uint64_t, 3>;

  Cell cellOf(Vec3 point) const {
    const Vec3 at = (point - origin_) / (kCell * reach_);
    return {static_cast<uint64_t>(at.x), static_cast<uint64_t>(at.y), static_cast<uint64_t>(at.z)};
  }
  static uint64_t keyOf(Cell cell) { return cell[0] << 42U | cell[1] << 21U | cell[2]; }

  std::span<const Vec3> points_;
  Vec3 origin_;
  double reach_;
  std::unordered_multimap<uint64_t, uint32_t> cells_;
};

/// The vertices that lie on a triangle's side, between its ends and in its direction.
std::vector<uint32_t> verticesOn(const HalfEdge& side, const Mesh& mesh, const ExtentTree& tree, double reach) {
  const Vec3 start = mesh.vertices[side.from], along = mesh.vertices[side.to] - start;
  const auto shareOf = [&](Vec3 point) { return dot(point - start, along) / dot(along, along); };
  const auto isNear = [&](const Extent& box) {
    const Vec3 nearest = start + along * std::clamp(shareOf(box.middle()), 0.0, 1.0);
    return norm(box.middle() - nearest) <= reach + box.diagonal() / 2;
  };
  std::vector<uint32_t> found;
  tree.search(isNear, [&](uint32_t vertex) {
    const double share = shareOf(mesh.vertices[vertex]);
    if (share > 0 && share < 1 && vertex != side.apex) found.push_back(vertex);
  });
  std::ranges::sort(found, {}, [&](uint32_t vertex) { return shareOf(mesh.vertices[vertex]); });
  return found;
}

/// Splits each triangle along one side at most.
size_t sewOnce(Mesh& mesh, double reach) {
  const Edges edges(mesh);
  const std::vector<Edges::Edge> open = edges.open();
  std::vector<ExtentTree::Entry> ends;
  for (const uint32_t vertex : endsOf(open)) ends.push_back({{mesh.vertices[vertex], mesh.vertices[vertex]}, vertex});
  const ExtentTree tree(std::move(ends));

  std::vector<bool> isSplit(mesh.triangles.size());
  for (const Edges::Edge edge : open) {
    for (HalfEdge side : edge) {
      if (isSplit[side.triangle]) continue;
      for (const uint32_t vertex : verticesOn(side, mesh, tree, reach)) {
        mesh.triangles.push_back({std::exchange(side.from, vertex), vertex, side.apex});
        mesh.triangles[side.triangle] = {vertex, side.to, side.apex};
        isSplit[side.triangle] = true;
      }
    }
  }
  return std::ranges::count(isSplit, true);
}

}  // namespace

void weld(Mesh& mesh, std::span<const uint32_t> vertices, double reach) {
  Extent extent;
  for (const uint32_t vertex : vertices) extent.add(mesh.vertices[vertex]);
  Keepers keepers(mesh.vertices, extent.low, reach);
  std::vector<uint32_t> standIns(mesh.vertices.size());
  std::iota(standIns.begin(), standIns.end(), 0);
  for (const uint32_t vertex : vertices) standIns[vertex] = keepers.standIn(vertex);
  for (Corners& corners : mesh.triangles) {
    for (uint32_t& corner : corners) corner = standIns[corner];
  }
}

size_t sew(Mesh& mesh, double reach) {
  size_t split = 0;
  for (int side = 0; side < 3; ++side) {
    const size_t more = sewOnce(mesh, reach);
    if (more == 0) break;
    split += more;
  }
  return split;
}

}  // namespace pawl

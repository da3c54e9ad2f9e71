#include "geometry/mending/mending.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "geometry/mending/extent_tree.hpp"
#include "geometry/mending/steps.hpp"

namespace pawl {
namespace {

// Shares of the diagonal.
constexpr double kSamePoint = 1e-7;  // about the last digit of single precision
constexpr double kSliver = 1e-6;     // a lower triangle's normal is mostly rounding
constexpr double kFlat = 1e-12;

void dropUnusedVertices(Mesh& mesh) {
  constexpr uint32_t kUnused = std::numeric_limits<uint32_t>::max();
  std::vector<uint32_t> numbers(mesh.vertices.size(), kUnused);
  std::vector<Vec3> used;
  for (Corners& corners : mesh.triangles) {
    for (uint32_t& corner : corners) {
      if (numbers[corner] == kUnused) numbers[corner] = used.size(), used.push_back(mesh.vertices[corner]);
      corner = numbers[corner];
    }
  }
  mesh.vertices = std::move(used);
}

std::optional<MendedMesh::Opening> openingOf(const Mesh& mesh, const Edges& edges) {
  const std::vector<Edges::Edge> open = edges.open();
  if (open.empty()) return {};
  const Edges::Edge longest = std::ranges::max(
      open, {}, [&](Edges::Edge edge) { return norm(mesh.vertices[edge[0].to] - mesh.vertices[edge[0].from]); });
  return {{mesh.vertices[longest[0].from], mesh.vertices[longest[0].to], longest.size(), open.size()}};
}

}  // namespace

MendedMesh mend(Mesh raw, const MendOrder& order) {
  MendedMesh mended{std::move(raw)};
  Mesh& mesh = mended.mesh;
  dropUnusedVertices(mesh);
  Extent extent;
  for (const Vec3 vertex : mesh.vertices) extent.add(vertex);
  const double size = extent.diagonal();
  const auto nothingLeft = [] { return Error("no triangle of the mesh has an area; check how it was exported"); };
  if (mesh.triangles.empty() || size == 0) throw nothingLeft();

  const auto dropSpare = [&] {
    mended.flat +=
        std::erase_if(mesh.triangles, [](Corners c) { return c[0] == c[1] || c[1] == c[2] || c[2] == c[0]; });
    flipSlivers(mesh, kSliver * size);
    mended.flat += dropFlat(mesh, kFlat * size);
    mended.doubled += dropDoubled(mesh, !order.wantsSheet);
  };
  std::vector<uint32_t> all(mesh.vertices.size());
  std::iota(all.begin(), all.end(), 0);
  weld(mesh, all, kSamePoint * size);
  dropSpare();

  // Only open edges move, and the narrowest gaps close first, so fine detail outlives a coarse tolerance.
  const double gap = std::clamp(order.gap.value_or(MendOrder::kGapShare * size), kSamePoint * size, size);
  for (const double reach : {kSamePoint * size, gap}) {
    const std::vector<uint32_t> rim = endsOf(Edges(mesh).open());
    if (rim.empty()) break;
    if (reach > kSamePoint * size) weld(mesh, rim, reach), dropSpare();
    const size_t split = sew(mesh, reach);
    if (split > 0) mended.split += split, dropSpare();
  }
  if (mesh.triangles.empty()) throw nothingLeft();

  const Edges edges(mesh);
  mended.opening = openingOf(mesh, edges);
  if (order.wantsSheet || mended.opening || !windSolids(mended, edges, kSliver * size)) windSheet(mended, edges);
  dropUnusedVertices(mesh);
  return mended;
}

}  // namespace pawl

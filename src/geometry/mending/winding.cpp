// Which side of each triangle is its front.

#include <algorithm>
#include <map>
#include <numbers>
#include <utility>

#include "base/error.hpp"
#include "geometry/drafting.hpp"
#include "geometry/mending/extent_tree.hpp"
#include "geometry/mending/steps.hpp"

namespace pawl {
namespace {

/// A closed surface in one piece.
struct Shell {
  std::vector<Corners> triangles;  // wound outwards
  size_t turned = 0;
  Extent extent;
  std::optional<ExtentTree> tree;  // made when it is first asked for

  void turn() {
    for (Corners& corners : triangles) std::swap(corners[1], corners[2]);
    turned = triangles.size() - turned;
  }
};

Vec3 middleOf(const Mesh& mesh, const Corners& c) {
  return (mesh.vertices[c[0]] + mesh.vertices[c[1]] + mesh.vertices[c[2]]) / 3;
}

/// Round an edge, material and void take turns, so either way of pairing each triangle with the next winds them
/// rightly. The way with the narrowest wedge pairs the faces on which two solids touch, and they become a shell of no
/// volume.
std::vector<HalfEdge> inPairs(Edges::Edge edge, const Mesh& mesh) {
  const Vec3 start = mesh.vertices[edge[0].from], axis = unit(mesh.vertices[edge[0].to] - start);
  const Vec3 y = cross(axis, mesh.vertices[edge[0].apex] - start), x = cross(y, axis);
  const auto angleOf = [&](const HalfEdge& half) {
    return std::atan2(dot(mesh.vertices[half.apex] - start, y), dot(mesh.vertices[half.apex] - start, x));
  };
  std::vector<HalfEdge> round(edge.begin(), edge.end());
  std::ranges::stable_sort(round, {}, angleOf);
  double narrowest = angleOf(round.front()) + 2 * std::numbers::pi - angleOf(round.back());
  size_t first = 1;
  for (size_t k = 0; k + 1 < round.size(); ++k) {
    const double wedge = angleOf(round[k + 1]) - angleOf(round[k]);
    if (wedge < narrowest) narrowest = wedge, first = k;
  }
  if (first % 2 == 1) std::ranges::rotate(round, round.begin() + 1);
  return round;
}

Patches closedPatchesOf(const Mesh& mesh, const Edges& edges) {
  Patches patches(mesh.triangles.size());
  const auto join = [&](const HalfEdge& a, const HalfEdge& b) {
    if (patches.join(a, b)) return;
    throw Error(
        "the mesh is closed but passes through itself, so it has no inside, as shows at {}; mend it, or give SHEET = "
        "TRUE",
        spell(mesh.vertices[a.from]));
  };
  for (const Edges::Edge edge : edges) {
    if (edge.size() == 2) join(edge[0], edge[1]);
  }
  for (const Edges::Edge edge : edges) {
    if (edge.size() == 2) continue;
    const std::vector<HalfEdge> paired = inPairs(edge, mesh);
    for (size_t k = 0; k < paired.size(); k += 2) join(paired[k], paired[k + 1]);
  }
  return patches;
}

std::vector<Shell> shellsOf(const Mesh& mesh, const Edges& edges, double thickness) {
  Patches patches = closedPatchesOf(mesh, edges);
  std::map<uint32_t, Shell> byFirst;
  for (uint32_t t = 0; t < mesh.triangles.size(); ++t) {
    Shell& shell = byFirst[patches.firstOf(t)];
    Corners& corners = shell.triangles.emplace_back(mesh.triangles[t]);
    if (patches.isAgainstFirst(t)) std::swap(corners[1], corners[2]), ++shell.turned;
    for (const uint32_t corner : corners) shell.extent.add(mesh.vertices[corner]);
  }
  std::vector<Shell> shells;
  for (auto& [first, shell] : byFirst) {
    double volume = 0, area = 0;
    for (const Corners& corners : shell.triangles) {
      const Vec3 twice = areaVectorOf(mesh, corners);
      volume += dot(twice, mesh.vertices[corners[0]] - shell.extent.low) / 6, area += norm(twice) / 2;
    }
    if (volume < 0) shell.turn();
    if (std::abs(volume) > thickness * area / 2) shells.push_back(std::move(shell));
  }
  return shells;
}

/// Whether the ray from a point along +Z goes through a triangle. On an edge, exactly one of two triangles has it.
bool isOver(const Mesh& mesh, const Corners& corners, Vec3 point) {
  int lefts = 0;
  for (int k = 0; k < 3; ++k) {
    const Vec3 a = mesh.vertices[corners[k]] - point, b = mesh.vertices[corners[(k + 1) % 3]] - point;
    const double turn = cross(Vec2{a.x, a.y}, Vec2{b.x, b.y});
    if (turn == 0 && a.x == b.x && a.y == b.y) return false;
    lefts += (turn != 0 ? turn > 0 : std::pair(a.y, b.x) > std::pair(b.y, a.x)) ? 1 : 0;
  }
  const double ahead = dot(areaVectorOf(mesh, corners), mesh.vertices[corners[0]] - point);
  return (lefts == 3 && ahead > 0) || (lefts == 0 && ahead < 0);
}

bool encloses(Shell& shell, const Mesh& mesh, Vec3 point) {
  if (!shell.tree) {
    std::vector<ExtentTree::Entry> entries(shell.triangles.size());
    for (uint32_t t = 0; t < entries.size(); ++t) {
      entries[t].number = t;
      for (const uint32_t corner : shell.triangles[t]) entries[t].extent.add(mesh.vertices[corner]);
    }
    shell.tree.emplace(std::move(entries));
  }
  bool isInside = false;
  shell.tree->search([&](const Extent& box) { return box.spans(point, 0) && box.spans(point, 1); },
                     [&](uint32_t t) { isInside = isInside != isOver(mesh, shell.triangles[t], point); });
  return isInside;
}

/// Points just within a shell, so that touching another does not count: at its six ends, and some all over it.
std::vector<Vec3> probesOf(const Shell& shell, const Mesh& mesh, double depth) {
  constexpr size_t kSpread = 32;
  const auto within = [&](const Corners& c) { return middleOf(mesh, c) - unit(areaVectorOf(mesh, c)) * depth; };
  std::vector<Vec3> probes;
  for (size_t t = 0; t < shell.triangles.size(); t += 1 + shell.triangles.size() / kSpread)
    probes.push_back(within(shell.triangles[t]));
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] =
        std::ranges::minmax(shell.triangles, {}, [&](const Corners& c) { return middleOf(mesh, c)[axis]; });
    probes.insert(probes.end(), {within(low), within(high)});
  }
  return probes;
}

/// A shell that lies wholly within an odd number of others is a cavity.
std::vector<bool> cavitiesAmong(std::vector<Shell>& shells, MendedMesh& mended, double depth) {
  std::vector<bool> isCavity(shells.size());
  if (shells.size() == 1) return isCavity;
  std::vector<ExtentTree::Entry> entries(shells.size());
  for (uint32_t s = 0; s < shells.size(); ++s) entries[s] = {shells[s].extent, s};
  const ExtentTree tree(std::move(entries));
  for (uint32_t s = 0; s < shells.size(); ++s) {
    const std::vector<Vec3> probes = probesOf(shells[s], mended.mesh, depth);
    std::map<uint32_t, std::vector<Vec3>> held;  // by the other shell
    for (const Vec3 p : probes) {
      tree.search([&](const Extent& box) { return box.spans(p, 0) && box.spans(p, 1) && box.spans(p, 2); },
                  [&](uint32_t other) {
                    if (other != s && encloses(shells[other], mended.mesh, p)) held[other].push_back(p);
                  });
    }
    for (const auto& [other, points] : held) {
      if (points.size() == probes.size() && shells[other].extent.diagonal() > shells[s].extent.diagonal()) {
        isCavity[s] = !isCavity[s];
      } else {
        mended.overlap = points[0];
      }
    }
  }
  return isCavity;
}

}  // namespace

void turnOver(Mesh& mesh) {
  for (Corners& corners : mesh.triangles) std::swap(corners[1], corners[2]);
}

void windSheet(MendedMesh& mended, const Edges& edges) {
  Mesh& mesh = mended.mesh;
  Patches patches(mesh.triangles.size());
  for (const Edges::Edge edge : edges) {
    if (edge.size() != 2 || patches.join(edge[0], edge[1])) continue;
    // A Möbius strip is cut where it comes round, by giving the triangle there corners of its own.
    for (uint32_t& corner : mesh.triangles[edge[1].triangle]) {
      mesh.vertices.push_back(mesh.vertices[corner]);
      corner = mesh.vertices.size() - 1;
    }
  }
  std::vector<int> votes(mesh.triangles.size());
  for (uint32_t t = 0; t < votes.size(); ++t) votes[patches.firstOf(t)] += patches.isAgainstFirst(t) ? -1 : 1;
  for (uint32_t t = 0; t < votes.size(); ++t) {
    if (patches.isAgainstFirst(t) == (votes[patches.firstOf(t)] < 0)) continue;
    std::swap(mesh.triangles[t][1], mesh.triangles[t][2]);
    ++mended.turned;
  }
  mesh.kind = Mesh::Kind::TwoSided;
}

bool windSolids(MendedMesh& mended, const Edges& edges, double thickness) {
  std::vector<Shell> shells = shellsOf(mended.mesh, edges, thickness);
  if (shells.empty()) return false;
  const std::vector<bool> isCavity = cavitiesAmong(shells, mended, thickness);
  std::vector<Corners> triangles;
  for (size_t s = 0; s < shells.size(); ++s) {
    if (isCavity[s]) shells[s].turn();
    ++(isCavity[s] ? mended.cavities : mended.solids);
    mended.turned += shells[s].turned;
    triangles.insert(triangles.end(), shells[s].triangles.begin(), shells[s].triangles.end());
  }
  mended.doubled += mended.mesh.triangles.size() - triangles.size();
  mended.mesh.triangles = std::move(triangles);
  mended.mesh.kind = Mesh::Kind::Closed;
  return true;
}

}  // namespace pawl

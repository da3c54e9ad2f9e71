// Triangles that have no area, or are there twice.

#include <algorithm>
#include <utility>

#include "geometry/mending/steps.hpp"

namespace pawl {
namespace {

double lengthOf(const Mesh& mesh, uint32_t a, uint32_t b) { return norm(mesh.vertices[a] - mesh.vertices[b]); }

double longestSideOf(const Mesh& mesh, const Corners& c) {
  return std::max({lengthOf(mesh, c[0], c[1]), lengthOf(mesh, c[1], c[2]), lengthOf(mesh, c[2], c[0])});
}

double heightOf(const Mesh& mesh, const Corners& corners) {
  const double area = norm(areaVectorOf(mesh, corners));
  return area > 0 ? area / longestSideOf(mesh, corners) : 0;
}

/// The sliver's apex splits the neighbour, if that is a gain.
bool flip(Mesh& mesh, const HalfEdge& sliver, const HalfEdge& neighbour) {
  Corners &thin = mesh.triangles[sliver.triangle], &other = mesh.triangles[neighbour.triangle];
  const Corners first{neighbour.from, sliver.apex, neighbour.apex}, second{sliver.apex, neighbour.to, neighbour.apex};
  const Vec3 front = areaVectorOf(mesh, other);
  if (lengthOf(mesh, sliver.from, sliver.to) < longestSideOf(mesh, thin) ||
      std::min(heightOf(mesh, first), heightOf(mesh, second)) <= heightOf(mesh, thin) ||
      std::min(dot(front, areaVectorOf(mesh, first)), dot(front, areaVectorOf(mesh, second))) <= 0)
    return false;
  thin = first, other = second;
  return true;
}

/// Marks the patches of two-faced triangles without which the mesh is closed where they meet it.
std::vector<bool> innerWalls(const Mesh& mesh, const std::vector<bool>& isTwoFaced) {
  const size_t count = mesh.triangles.size();
  const Edges edges(mesh);
  Patches patches(count);
  std::vector<std::pair<uint32_t, size_t>> meetings;  // of a two-faced triangle with so many others
  for (const Edges::Edge edge : edges) {
    const HalfEdge* wall = nullptr;
    size_t others = edge.size();
    for (const HalfEdge& half : edge) {
      if (!isTwoFaced[half.triangle]) continue;
      if (wall != nullptr) patches.join(*wall, half);
      wall = &half, --others;
    }
    if (wall != nullptr && others > 0) meetings.emplace_back(wall->triangle, others);
  }
  std::vector<bool> isWall(count);
  for (const auto& [triangle, others] : meetings) isWall[patches.firstOf(triangle)] = true;
  for (const auto& [triangle, others] : meetings) {
    if (others % 2 == 1) isWall[patches.firstOf(triangle)] = false;
  }
  for (uint32_t t = 0; t < count; ++t) isWall[t] = isWall[patches.firstOf(t)];
  return isWall;
}

}  // namespace

void flipSlivers(Mesh& mesh, double height) {
  constexpr int kMostRounds = 16;  // each takes one layer off a stack of slivers
  for (int round = 0; round < kMostRounds; ++round) {
    std::vector<bool> isSliver, isFlipped(mesh.triangles.size());
    for (const Corners& corners : mesh.triangles) isSliver.push_back(heightOf(mesh, corners) < height);
    if (std::ranges::count(isSliver, true) == 0) return;
    for (const Edges::Edge edge : Edges(mesh)) {
      if (edge.size() != 2) continue;
      const uint32_t a = edge[0].triangle, b = edge[1].triangle;
      if (isFlipped[a] || isFlipped[b]) continue;
      isFlipped[a] = isFlipped[b] =
          (isSliver[a] && flip(mesh, edge[0], edge[1])) || (isSliver[b] && flip(mesh, edge[1], edge[0]));
    }
    if (std::ranges::count(isFlipped, true) == 0) return;
  }
}

size_t dropFlat(Mesh& mesh, double height) {
  return std::erase_if(mesh.triangles, [&](const Corners& corners) { return heightOf(mesh, corners) <= height; });
}

size_t dropDoubled(Mesh& mesh, bool dropsWalls) {
  const size_t count = mesh.triangles.size();
  std::vector<std::pair<Corners, uint32_t>> sorted(count);
  for (uint32_t t = 0; t < count; ++t) sorted[t] = {mesh.triangles[t], t}, std::ranges::sort(sorted[t].first);
  std::ranges::sort(sorted);

  std::vector<bool> isCopy(count), isTwoFaced;
  std::vector<int> balance(count);  // of each original: how many more wind one way than the other
  uint32_t original = 0;
  for (size_t k = 0; k < count; ++k) {
    const uint32_t t = sorted[k].second;
    isCopy[t] = k > 0 && sorted[k].first == sorted[k - 1].first;
    if (!isCopy[t]) original = t;
    const auto [a, b, c] = mesh.triangles[t];
    balance[original] += ((a < b) != (b < c)) != (c < a) ? 1 : -1;
  }
  for (size_t t = 0; t < count; ++t) {
    if (!isCopy[t]) isTwoFaced.push_back(balance[t] == 0);
  }
  dropTriangles(mesh, isCopy);

  if (dropsWalls && std::ranges::count(isTwoFaced, true) > 0) {
    Mesh without = mesh;
    dropTriangles(without, innerWalls(mesh, isTwoFaced));
    if (Edges(without).open().empty()) mesh = std::move(without);  // in a sheet they are baffles
  }
  return count - mesh.triangles.size();
}

}  // namespace pawl

#include "geometry/mending/edges.hpp"

#include <algorithm>
#include <utility>

namespace pawl {

void dropTriangles(Mesh& mesh, const std::vector<bool>& isDropped) {
  size_t kept = 0;
  for (size_t t = 0; t < mesh.triangles.size(); ++t) {
    if (!isDropped[t]) mesh.triangles[kept++] = mesh.triangles[t];
  }
  mesh.triangles.resize(kept);
}

Edges::Edges(const Mesh& mesh) : halves_(3 * mesh.triangles.size()) {
  const auto forEachHalf = [&](auto visit) {
    for (uint32_t t = 0; t < mesh.triangles.size(); ++t) {
      const Corners& corners = mesh.triangles[t];
      for (int k = 0; k < 3; ++k) visit(HalfEdge{corners[k], corners[(k + 1) % 3], corners[(k + 2) % 3], t});
    }
  };
  // A counting sort by the lower end leaves only a few at each vertex to compare.
  std::vector<uint32_t> next(mesh.vertices.size() + 1);
  forEachHalf([&](const HalfEdge& half) { ++next[std::min(half.from, half.to) + 1]; });
  std::partial_sum(next.begin(), next.end(), next.begin());
  forEachHalf([&](const HalfEdge& half) { halves_[next[std::min(half.from, half.to)]++] = half; });

  const auto higherEnd = [](const HalfEdge& half) { return std::max(half.from, half.to); };
  auto first = halves_.begin();
  for (const uint32_t end : next) {
    const auto last = halves_.begin() + end;
    std::ranges::sort(first, last, {}, [&](const HalfEdge& half) { return std::pair(higherEnd(half), half.triangle); });
    for (auto stop = first; first != last; first = stop) {
      while (stop != last && higherEnd(*stop) == higherEnd(*first)) ++stop;
      edges_.emplace_back(first, stop);
    }
  }
}

std::vector<Edges::Edge> Edges::open() const {
  std::vector<Edge> odd;
  std::ranges::copy_if(edges_, std::back_inserter(odd), [](Edge edge) { return edge.size() % 2 == 1; });
  return odd;
}

std::vector<uint32_t> endsOf(std::span<const Edges::Edge> edges) {
  std::vector<uint32_t> ends;
  for (const Edges::Edge edge : edges) ends.insert(ends.end(), {edge[0].from, edge[0].to});
  std::ranges::sort(ends);
  ends.erase(std::ranges::unique(ends).begin(), ends.end());
  return ends;
}

uint32_t Patches::firstOf(uint32_t triangle) {
  uint32_t first = triangle;
  bool isAgainst = false;
  for (; parents_[first] != first; first = parents_[first]) isAgainst = isAgainst != isAgainstParent_[first];
  for (; triangle != first; triangle = std::exchange(parents_[triangle], first)) {
    const bool wasAgainstParent = isAgainstParent_[triangle];
    isAgainstParent_[triangle] = isAgainst;
    isAgainst = isAgainst != wasAgainstParent;
  }
  return first;
}

bool Patches::join(const HalfEdge& a, const HalfEdge& b) {
  const bool firstsDiffer = (a.from == b.from) != (isAgainstFirst(a.triangle) != isAgainstFirst(b.triangle));
  const auto [earlier, later] = std::minmax({firstOf(a.triangle), firstOf(b.triangle)});
  if (earlier == later) return !firstsDiffer;
  parents_[later] = earlier, isAgainstParent_[later] = firstsDiffer;
  return true;
}

}  // namespace pawl

// Hertel and Mehlhorn's sweep: a line moves along +X, and all that lies behind it is filled as early as it can be.

#include "geometry/triangulation.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <tuple>
#include <utility>

namespace pawl {
namespace {

constexpr uint32_t kNoLink = std::numeric_limits<uint32_t>::max();

/// The chain of corners that bounds the filled part of a strip between two sides. It bulges towards the sweep line.
struct Front {
  uint32_t lowest = kNoLink, highest = kNoLink, newest = kNoLink;  // links
};

struct Side {
  uint32_t from, to;    // in the order of the sweep
  mutable Front above;  // none if that is outside

  bool isFloor() const { return above.newest != kNoLink; }
};

/// Orders the sides that the sweep line cuts, and points on it, from below.
struct Below {
  using is_transparent = void;  // NOLINT(readability-identifier-naming)
  std::span<const Vec2> points;

  double heightOver(const Side& side, uint32_t point) const {
    return cross(points[side.to] - points[side.from], points[point] - points[side.from]);
  }
  bool isEarlier(uint32_t a, uint32_t b) const {
    return std::tie(points[a].x, points[a].y, a) < std::tie(points[b].x, points[b].y, b);
  }
  bool operator()(const Side& side, uint32_t point) const { return heightOver(side, point) > 0; }
  bool operator()(const Side& a, const Side& b) const {
    if (a.from == b.from) return heightOver(a, b.to) > 0;
    return isEarlier(a.from, b.from) ? heightOver(a, b.from) > 0 : heightOver(b, a.from) < 0;
  }
  /// Whether `a`, which is below `b` now, is not when the first of them ends.
  bool swapLater(const Side& a, const Side& b) const {
    return a.to != b.to && (isEarlier(a.to, b.to) ? heightOver(b, a.to) >= 0 : heightOver(a, b.to) <= 0);
  }
};

class Sweep {
 public:
  explicit Sweep(Below below) : below_(below), cut_(below) {}

  /// Takes in a corner, where `ending` sides end and others start. False if sides cross.
  bool pass(uint32_t corner, size_t ending, std::span<const Side> starting) {
    auto next = cut_.lower_bound(corner);
    const Side* under = next == cut_.begin() ? nullptr : &*std::prev(next);
    const bool isInside = under != nullptr && under->isFloor();
    Front upper;
    if (isInside && ending == 0) upper = split(under->above), extendDown(upper, corner);
    if (isInside) extendUp(under->above, corner);
    for (; ending > 0; --ending) {
      if (next == cut_.end() || next->to != corner) return false;
      upper = next->above;
      if (next->isFloor()) extendDown(upper, corner);
      next = cut_.erase(next);
    }
    if (isInside && starting.empty()) {
      if (upper.newest == kNoLink) return false;
      join(under->above, upper);
    }
    return start(starting, under, next, upper);
  }

  std::vector<std::array<uint32_t, 3>> triangles;

 private:
  using Cut = std::multiset<Side, Below>;

  /// Puts in the sides that leave a corner, between `under` and `next`. The top one takes over the front `upper`.
  bool start(std::span<const Side> starting, const Side* under, Cut::iterator next, const Front& upper) {
    for (const Side& side : starting) {
      const bool isFloor = under == nullptr || !under->isFloor();
      if (under != nullptr && below_.swapLater(*under, side)) return false;
      under = &*cut_.insert(next, side);
      if (isFloor) under->above = &side == &starting.back() ? upper : frontAt(side.from);
    }
    return under == nullptr || next == cut_.end() || !below_.swapLater(*under, *next);
  }

  struct Link {
    uint32_t corner, down = kNoLink, up = kNoLink;
  };

  uint32_t add(Link link) {
    links_.push_back(link);
    return links_.size() - 1;
  }

  Front frontAt(uint32_t corner) {
    const uint32_t link = add({corner});
    return {link, link, link};
  }

  bool fill(uint32_t corner, uint32_t upperLink, uint32_t lowerLink) {
    if (upperLink == kNoLink || lowerLink == kNoLink) return false;
    const uint32_t a = links_[upperLink].corner, b = links_[lowerLink].corner;
    if (!(below_.heightOver({a, b}, corner) > 0)) return false;
    triangles.push_back({a, b, corner});
    return true;
  }

  void extendUp(Front& front, uint32_t corner) {
    uint32_t end = front.highest;
    while (fill(corner, end, links_[end].down)) end = links_[end].down;
    front.highest = front.newest = add({corner, end, kNoLink});
    links_[end].up = front.newest;
  }

  void extendDown(Front& front, uint32_t corner) {
    uint32_t end = front.lowest;
    while (fill(corner, links_[end].up, end)) end = links_[end].up;
    front.lowest = front.newest = add({corner, kNoLink, end});
    links_[end].down = front.newest;
  }

  /// At its newest corner, which any point of the strip can see. Returns the upper part.
  Front split(Front& front) {
    const uint32_t up = links_[front.newest].up, copy = add({links_[front.newest].corner, kNoLink, up});
    if (up != kNoLink) links_[up].down = copy;
    const uint32_t highest = std::exchange(front.highest, front.newest);
    return {copy, up == kNoLink ? copy : highest, copy};
  }

  /// Both end in the same corner.
  void join(Front& lower, const Front& upper) {
    const uint32_t up = links_[upper.lowest].up;
    links_[lower.highest].up = up, links_[up].down = lower.highest;
    lower.highest = upper.highest;
  }

  Below below_;
  Cut cut_;
  std::vector<Link> links_;
};

/// In the order of the sweep.
std::vector<Side> sidesOf(std::span<const std::vector<uint32_t>> polygons, Below below) {
  std::vector<Side> all, single;
  for (const std::vector<uint32_t>& polygon : polygons) {
    for (size_t k = 0; k < polygon.size(); ++k) {
      const uint32_t a = polygon[k], b = polygon[(k + 1) % polygon.size()];
      if (a != b) all.push_back(below.isEarlier(a, b) ? Side{a, b} : Side{b, a});
    }
  }
  std::ranges::stable_sort(all, [&](const Side& a, const Side& b) {
    return a.from == b.from ? below(a, b) : below.isEarlier(a.from, b.from);
  });
  for (const Side& side : all) {
    const bool isSecond = !single.empty() && single.back().from == side.from && single.back().to == side.to;
    isSecond ? single.pop_back() : single.push_back(side);
  }
  return single;
}

}  // namespace

std::vector<std::array<uint32_t, 3>> triangulate(std::span<const Vec2> points,
                                                 std::span<const std::vector<uint32_t>> polygons) {
  const Below below{points};
  const std::vector<Side> sides = sidesOf(polygons, below);
  std::vector<uint32_t> corners, ending(points.size()), starting(points.size());
  for (const Side& side : sides) ++starting[side.from], ++ending[side.to];
  for (uint32_t point = 0; point < points.size(); ++point) {
    if (starting[point] + ending[point] > 0) corners.push_back(point);
  }
  std::ranges::sort(corners, [&](uint32_t a, uint32_t b) { return below.isEarlier(a, b); });

  Sweep sweep(below);
  std::span<const Side> rest = sides;
  for (const uint32_t corner : corners) {
    if (!sweep.pass(corner, ending[corner], rest.first(starting[corner]))) return {};
    rest = rest.subspan(starting[corner]);
  }
  return std::move(sweep.triangles);
}

}  // namespace pawl

// A point at depth d in one body and e in the other shows an overlap of at least d + e. That sum changes at most twice
// as fast as the point moves, so boxes that cannot hold a better point are left out.

#include <queue>

#include "geometry/contact/manifold.hpp"

namespace pawl {

double intrusionOf(const Surface& a, const Surface& b, const Transform& aInB, double worthFinding) {
  constexpr int kMostBoxes = 150;
  if (a.tree().isEmpty() || b.tree().isEmpty()) return 0;
  const BoundsGauge gauge(aInB);
  if (gauge.gap(a.tree().bounds(), b.tree().bounds()) > -worthFinding && !a.hasSheets() && !b.hasSheets()) return 0;
  const Bounds own = a.tree().bounds(), other = BoundsGauge(aInB.inverse()).carried(b.tree().bounds());
  const Bounds both = Bounds::between(highestOf(own.centre - own.half, other.centre - other.half),
                                      -highestOf(-own.centre - own.half, -other.centre - other.half));
  if (highestOf(-both.half) > 1e-9 * worthFinding) return 0;

  struct Box {
    double promise;
    Bounds bounds;

    bool operator<(const Box& more) const { return promise < more.promise; }
  };
  std::priority_queue<Box> boxes;
  double best = 0;
  const double everywhere = 2 * (norm(own.half) + norm(other.half));
  const auto offer = [&](const Bounds& bounds) {
    const double inA = -a.distanceTo(bounds.centre, everywhere), inB = -b.distanceTo(aInB * bounds.centre, everywhere);
    const double radius = norm(bounds.half);
    best = std::max(best, inA + inB);
    // A point that is deep in one shows a shallow overlap no better than one at the surfaces does.
    if (std::min(inA, inB) > -radius && inA + inB + 2 * radius > worthFinding) boxes.push({inA + inB + radius, bounds});
  };
  offer(both);
  for (int count = 0; count < kMostBoxes && !boxes.empty() && best <= worthFinding; ++count) {
    Bounds bounds = boxes.top().bounds;
    boxes.pop();
    const int axis = bounds.half.x == highestOf(bounds.half) ? 0 : bounds.half.y == highestOf(bounds.half) ? 1 : 2;
    bounds.half[axis] /= 2;
    bounds.centre[axis] -= bounds.half[axis], offer(bounds);
    bounds.centre[axis] += 2 * bounds.half[axis], offer(bounds);
  }
  return best;
}

}  // namespace pawl

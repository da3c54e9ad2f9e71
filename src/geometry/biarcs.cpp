#include "geometry/biarcs.hpp"

#include <algorithm>
#include <utility>

#include "base/error.hpp"

namespace pawl {
namespace {

struct Fitter {
  const std::function<Vec2(double)>& curve;
  double from, to, grain, tolerance;

  /// By differences that stay within the range. Where the curve starts from rest, only the first order holds.
  Vec2 tangentAt(double t) const {
    const double step = 1e-4 * std::min(grain, to - from);
    if (t - step >= from && t + step <= to) return curve(t + step) - curve(t - step);
    const double side = t - step < from ? 1 : -1;
    const Vec2 here = curve(t), first = curve(t + side * step) - here;
    const Vec2 second = 2 * first - (curve(t + 2 * side * step) - here) / 2;
    return side * (norm(second - first) < norm(first) / 2 ? second : first);
  }

  /// The joint is on the bisector of the chord. Nothing if they stray.
  Pieces biarc(double first, double last) const {
    constexpr double kWidestAngle = 1.58;  // a half circle fits
    const Vec2 start = curve(first), end = curve(last), chord = end - start;
    const Vec2 leaving = tangentAt(first), arriving = tangentAt(last);
    const double a = angleBetween(chord, leaving), b = angleBetween(chord, arriving);
    if (start == end || std::max(std::abs(a), std::abs(b)) > kWidestAngle) return {};
    const Vec2 joint = start + (chord + leftOf(chord) * std::tan((a - b) / 4)) / 2;
    Pieces arcs{arcLeaving(start, leaving, end)};
    if (std::abs(a + b) > 1e-7)
      arcs = {arcLeaving(start, leaving, joint), arcLeaving(end, -arriving, joint).reversed()};
    const double checks = std::max(16.0, std::ceil((last - first) / grain));
    for (int k = 1; k < checks; ++k) {
      const Vec2 point = curve(std::lerp(first, last, k / checks));
      const auto isNear = [&](const Piece& arc) { return distanceBetween(arc, point) <= 0.9 * tolerance; };
      if (std::ranges::none_of(arcs, isNear)) return {};
    }
    return arcs;
  }

  /// Nearly the farthest that one biarc reaches, or else where the curve has gone half the tolerance.
  double reachFrom(double first, double guess) const {
    const auto fits = [&](double last) {
      const auto hasStayed = [&](double t) { return norm(curve(t) - curve(first)) < tolerance / 2; };
      return (last - first <= grain && hasStayed(last) && hasStayed((first + last) / 2)) || !biarc(first, last).empty();
    };
    double good = first, bad = std::min(first + guess, to);
    while (fits(bad)) {
      if (bad == to) return to;
      good = std::exchange(bad, std::min(first + 2 * (bad - first), to));
    }
    for (int k = 0; k < 50 && bad - good > 0.05 * (good - first); ++k) {
      const double middle = (good + bad) / 2;
      (fits(middle) ? good : bad) = middle;
    }
    if (good == first)
      throw Error("the curve cannot be followed within {:.3g} at {}; raise TOLERANCE", tolerance, spell(curve(first)));
    const double even = (first + to) / 2;  // rather than a sliver at the end
    return good > even && fits(even) && !biarc(even, to).empty() ? even : good;
  }
};

}  // namespace

Pieces fitArcs(const std::function<Vec2(double)>& curve, double from, double to, double grain, double tolerance) {
  const Fitter fitter{curve, from, to, grain, tolerance};
  Pieces pieces;
  size_t steps = 0;
  for (double first = from, guess = std::min(4 * grain, to - from); first < to;) {
    const double last = fitter.reachFrom(first, guess);
    Pieces arcs = fitter.biarc(first, last);
    if (arcs.empty() && curve(first) != curve(last)) arcs = {{curve(first), curve(last)}};
    pieces.insert(pieces.end(), arcs.begin(), arcs.end());
    checkPieceCount(static_cast<double>(steps += 2));
    guess = last - first, first = last;
  }
  return pieces;
}

}  // namespace pawl

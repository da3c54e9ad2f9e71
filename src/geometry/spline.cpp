#include "geometry/spline.hpp"

#include <algorithm>
#include <array>

#include "geometry/biarcs.hpp"

namespace pawl {
namespace {

/// By de Boor's rule, at a share of the interval that starts at knot `span`.
Vec2 pointOn(const Spline& spline, size_t span, double share) {
  const size_t degree = spline.degree, first = span - degree;
  const double t = std::lerp(spline.knots[span], spline.knots[span + 1], share);
  std::array<Vec3, Spline::kHighestDegree + 1> blend;  // z holds the weight
  for (size_t k = 0; k <= degree; ++k)
    blend[k] = Vec3{spline.points[first + k].x, spline.points[first + k].y, 1} * spline.weights[first + k];
  for (size_t level = 1; level <= degree; ++level) {
    for (size_t k = degree; k >= level; --k) {
      const double low = spline.knots[first + k], part = (t - low) / (spline.knots[span + 1 + k - level] - low);
      blend[k] = blend[k - 1] * (1 - part) + blend[k] * part;
    }
  }
  return Vec2{blend[degree].x, blend[degree].y} / blend[degree].z;
}

}  // namespace

Spline Spline::through(std::vector<Vec3> points, std::optional<Vec3> start, std::optional<Vec3> end, bool isClosed) {
  if (isClosed && points.back() != points.front()) points.push_back(points.front());
  const size_t last = points.size() - 1;
  std::vector<Vec3> slopes(points.size());
  const auto chord = [&](size_t k) { return points[k + 1] - points[k]; };
  const auto smooth = [&](size_t before, size_t after) {
    const double a = norm(chord(before)), b = norm(chord(after));
    return (b * (3 * unit(chord(before)) - slopes[before]) + a * (3 * unit(chord(after)) - slopes[after + 1])) /
           (2 * (a + b));
  };
  for (int sweep = 0; sweep < 55; ++sweep) {  // each at least halves the error, and a closed one needs nothing more
    slopes[0] = start ? unit(*start) : isClosed ? smooth(last - 1, 0) : (3 * unit(chord(0)) - slopes[1]) / 2;
    for (size_t k = 1; k < last; ++k) slopes[k] = smooth(k - 1, k);
    slopes[last] = end ? unit(*end) : isClosed ? slopes[0] : (3 * unit(chord(last - 1)) - slopes[last - 1]) / 2;
  }
  Spline spline{3, {points[0]}, {}, {0, 0, 0, 0}};
  for (size_t k = 0; k < last; ++k) {
    const double length = norm(chord(k)), knot = spline.knots.back() + length;
    spline.points.insert(spline.points.end(),
                         {points[k] + slopes[k] * (length / 3), points[k + 1] - slopes[k + 1] * (length / 3)});
    spline.knots.insert(spline.knots.end(), k + 1 < last ? 2 : 4, knot);
  }
  spline.points.push_back(points[last]);
  spline.weights.assign(spline.points.size(), 1);
  return spline;
}

Pieces Spline::toArcs(double tolerance) const {
  Pieces pieces;
  std::vector<size_t> spans;  // since the last knot that may be a corner
  const auto fit = [&] {
    const auto curve = [&](double t) {
      const size_t k = std::min(static_cast<size_t>(t), spans.size() - 1);
      return pointOn(*this, spans[k], t - static_cast<double>(k));
    };
    const double grain = 0.25 / static_cast<double>(degree);
    std::ranges::copy(fitArcs(curve, 0, static_cast<double>(spans.size()), grain, tolerance),
                      std::back_inserter(pieces));
    spans.clear();
  };
  for (size_t span = degree; span < points.size(); ++span) {
    if (knots[span] == knots[span + 1]) continue;
    const auto repeated = std::span(points).subspan(span - degree, degree);
    const bool isAtRest = std::ranges::count(repeated, repeated[0]) == std::ssize(repeated);
    if (!spans.empty() && (span - spans.back() >= degree || isAtRest)) fit();
    spans.push_back(span);
  }
  if (!spans.empty()) fit();
  return pieces;
}

}  // namespace pawl

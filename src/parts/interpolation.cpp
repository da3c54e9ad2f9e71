#include "parts/interpolation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/archive.hpp"

namespace pawl {
namespace {

using Kind = Interpolation::Kind;
using Numbers = std::span<const double>;

/// The slopes at two or more points, all apart, that make the second derivative continuous.
std::vector<double> splineSlopes(Numbers x, Numbers y, double start, double end) {
  const size_t last = x.size() - 1;
  std::vector<double> slopes(x.size()), upper(x.size());  // Thomas's elimination
  for (size_t k = 0; k <= last; ++k) {
    if (const double given = k == 0 ? start : k == last ? end : kUndefined; !std::isnan(given)) {
      slopes[k] = given;
      continue;
    }
    const double left = k > 0 ? 1 / (x[k] - x[k - 1]) : 0, right = k < last ? 1 / (x[k + 1] - x[k]) : 0;
    const size_t before = k > 0 ? k - 1 : 0, after = std::min(k + 1, last);
    const double pivot = 2 * (left + right) - left * upper[before];
    const double load = 3 * ((y[k] - y[before]) * left * left + (y[after] - y[k]) * right * right);
    slopes[k] = (load - left * slopes[before]) / pivot;
    upper[k] = right / pivot;
  }
  for (size_t k = last; k-- > 0;) slopes[k] -= upper[k] * slopes[k + 1];
  return slopes;
}

/// The slope at both ends with which their second derivatives agree. The gap between those is linear in it.
double periodicSlope(Numbers x, Numbers y) {
  const size_t n = x.size() - 1;
  const auto gap = [&](double slope) {
    const std::vector<double> s = splineSlopes(x, y, slope, slope);
    return Cubic::between(x[0], y[0], s[0], x[1], y[1], s[1]).at(x[0], 2) -
           Cubic::between(x[n - 1], y[n - 1], s[n - 1], x[n], y[n], s[n]).at(x[n], 2);
  };
  const auto [low, high] = std::ranges::minmax(y);
  const double trial = (high - low) / std::min(x[1] - x[0], x[n] - x[n - 1]), level = gap(0);
  return level == 0 ? 0 : trial * level / (level - gap(trial));
}

/// Piece 0 lies before the first knot, and the last piece from the last knot on.
class Table final : public Cubics {
 public:
  Table() = default;
  explicit Table(const Interpolation& points)
      : name_(points.name), unit_(points.unit), fails_(points.outside == Outside::Fail) {
    const std::vector<double>& x = points.x;
    pieces_.reserve(x.size() + 1);
    pieces_.emplace_back();
    for (size_t begin = 0, end = 1; end <= x.size(); ++end) {
      if (end < x.size() && x[end] > x[end - 1]) continue;
      if (end - begin > 1) addRun(points, begin, end);
      begin = end;
    }
    knots->push_back(x.back());

    const bool hasInside = pieces_.size() > 1;
    Cubic before = (hasInside ? pieces_[1] : Cubic{}).about(x.front()), after = pieces_.back().about(x.back());
    // Only rounding takes a repeated curve past its ends, and must not show a jump there.
    if (points.outside != Outside::Repeat) before.c[0] = points.y.front(), after.c[0] = points.y.back();
    pieces_[0] = before.beyond(points.outside);
    pieces_.push_back(after.beyond(points.outside));
  }

  std::shared_ptr<Knots> knots = std::make_shared<Knots>();

  Cubic piece(double number) const override { return pieces_[static_cast<size_t>(number)]; }

  /// An inner piece goes on past the ends while an integrator holds it, to find where the range was left.
  bool covers(double number, double x) const override {
    if (!fails_ || (number > 0 && number < static_cast<double>(knots->size()))) return true;
    const double low = knots->front(), high = knots->back();
    const double slack = 1e-10 * (high - low) + 1e-14 * std::max(std::abs(low), std::abs(high));
    return x >= low - slack && x <= high + slack;
  }

  std::string complaint(double x) const override {
    return fmt::format(
        "the curve {} is read at {:.12g}, outside its range of {:.12g} to {:.12g}{}{}; add points, or give it "
        "OUTSIDE = FLAT, EXTEND or REPEAT",
        name_, x, knots->front(), knots->back(), unit_.empty() ? "" : " ", unit_);
  }

  bool isTable() const override { return true; }
  void keep(Archive& archive) override {
    archive("name", name_)("unit", unit_)("fails", fails_)("knots", *knots);
    pieces_.resize(archive.length(pieces_.size()));
    for (Cubic& piece : pieces_) archive("origins", piece.origin)("coefficients", piece.c);
  }

 private:
  void add(const Cubic& piece) { knots->push_back(piece.origin), pieces_.push_back(piece); }

  /// The points between two jumps.
  void addRun(const Interpolation& points, size_t begin, size_t end) {
    const Numbers x = Numbers(points.x).subspan(begin, end - begin), y = Numbers(points.y).subspan(begin, end - begin);
    std::vector<double> slopes;
    if (points.kind == Kind::Spline) {
      double first = begin == 0 ? points.startSlope : kUndefined;
      double last = end == points.x.size() ? points.endSlope : kUndefined;
      if (points.outside == Outside::Repeat && x.size() == points.x.size() && std::isnan(first) && std::isnan(last))
        first = last = periodicSlope(x, y);
      slopes = splineSlopes(x, y, first, last);
    }
    for (size_t k = 0; k + 1 < x.size(); ++k) {
      switch (points.kind) {
        case Kind::Constant: add({x[k], {y[k]}}); break;
        case Kind::Linear: add({x[k], {y[k], (y[k + 1] - y[k]) / (x[k + 1] - x[k])}}); break;
        case Kind::Quadratic: addParabolas(points, begin + k); break;
        case Kind::Spline: add(Cubic::between(x[k], y[k], slopes[k], x[k + 1], y[k + 1], slopes[k + 1])); break;
      }
    }
  }

  /// One parabola cannot meet two values and two slopes. Two that touch in the middle can, and are one if that does.
  void addParabolas(const Interpolation& points, size_t k) {
    const double h = points.x[k + 1] - points.x[k], first = points.slopes[k], last = points.slopes[k + 1];
    const double middle = 2 * (points.y[k + 1] - points.y[k]) / h - (first + last) / 2;
    add({points.x[k], {points.y[k], first, (middle - first) / h}});
    Cubic second = pieces_.back().about(points.x[k] + h / 2);
    second.c[2] = (last - middle) / h;
    add(second);
  }

  std::vector<Cubic> pieces_;
  std::string name_, unit_;
  bool fails_ = false;
};

}  // namespace

Term interpolate(const Interpolation& points, Term x) {
  const auto table = std::make_shared<const Table>(points);
  if (points.outside == Outside::Repeat) x = intoWindow(x, points.x.front(), points.x.back() - points.x.front());
  return valueOf(table, pieceOf(table->knots, x), x);
}

std::shared_ptr<Cubics> emptyTable() { return std::make_shared<Table>(); }

}  // namespace pawl

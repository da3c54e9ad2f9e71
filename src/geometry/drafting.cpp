#include "geometry/drafting.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/lump.hpp"

namespace pawl {
namespace {

/// A coordinate of a point this far out, without its rounding.
std::string plain(double x, double size) { return fmt::format("{:.8g}", std::abs(x) < 1e-12 * size ? 0 : x + 0.0); }

}  // namespace
namespace {

Vec2 middleOf(const Piece& piece) {
  return (piece.from + piece.to) / 2 - leftOf(piece.to - piece.from) * (piece.bulge / 2);
}

}  // namespace

void checkPieceCount(double count) {
  if (count > kMostPieces)
    throw Error("a drawing may have at most {} lines and arcs; simplify it, or split it into parts", kMostPieces);
}

std::string spell(Vec2 point) {
  return fmt::format("({}, {})", plain(point.x, norm(point)), plain(point.y, norm(point)));
}

std::string spell(Vec3 point) {
  const double size = norm(point);
  return fmt::format("({}, {}, {})", plain(point.x, size), plain(point.y, size), plain(point.z, size));
}

Pieces arcAbout(Vec2 centre, Vec2 from, double sweep) {
  const Vec2 to = std::abs(sweep) >= kFullTurn ? from : centre + turned(from - centre, heading(sweep));
  if (std::abs(sweep) < 0.99 * kFullTurn) return {{from, to, std::tan(sweep / 4)}};
  const Vec2 middle = centre + turned(from - centre, heading(sweep / 2));
  return {{from, middle, std::tan(sweep / 8)}, {middle, to, std::tan(sweep / 8)}};
}

Piece arcBetween(Vec2 centre, Vec2 from, Vec2 to) {
  const double first = norm(from - centre), last = norm(to - centre);
  if (std::abs(first - last) > 0.01 * first) {
    throw Error(
        "this arc starts {:.6g} from its centre and ends {:.6g} from it; give the centre, the start and the end", first,
        last);
  }
  const double sweep = angleBetween(from - centre, to - centre);
  return {from, to, std::tan((sweep < -1e-9 ? sweep + kFullTurn : sweep) / 4)};
}

Piece arcLeaving(Vec2 from, Vec2 direction, Vec2 to) {
  const double bulge = std::tan(angleBetween(direction, to - from) / 2);
  return {from, to, std::abs(bulge) < 1e-8 ? 0 : bulge};
}

double curvatureOf(const Piece& piece) {
  return 4 * piece.bulge / ((1 + piece.bulge * piece.bulge) * norm(piece.to - piece.from));
}

double distanceBetween(const Piece& piece, Vec2 point) {
  return norm(point - (piece.from == piece.to ? piece.from : piece.at(piece.shareNearest(point))));
}

double shareFarthest(const Piece& piece, Vec2 direction) {
  const Vec2 chord = piece.to - piece.from;
  if (!piece.isArc()) return dot(chord, direction) > 0 ? 1 : 0;
  return std::clamp(0.5 + angleBetween(leftOf(chord) * -piece.bulge, direction) / piece.sweep(), 0.0, 1.0);
}

/// With tangent T, normal N and curvature k at its middle m, a piece is m + (t T + k t^2 N / 2) / (1 + k^2 t^2 / 4),
/// and its circle is k |x - m|^2 / 2 = N . (x - m). The one in the other is a quadratic in t, for lines too.
std::vector<Vec2> meetingsOf(const Piece& a, const Piece& b, double slack) {
  std::vector<Vec2> found;
  const auto offer = [&](Vec2 point, const Piece& other) {
    if (distanceBetween(other, point) <= slack) found.push_back(point);
  };
  offer(a.from, b), offer(a.to, b), offer(b.from, a), offer(b.to, a);

  const Vec2 middle = middleOf(a), tangent = unit(a.to - a.from);
  const Vec2 apart = middle - middleOf(b), normal = leftOf(unit(b.to - b.from));
  const double ka = curvatureOf(a), kb = curvatureOf(b);
  const Vec2 gradient = apart * kb - normal;
  const double c0 = kb * dot(apart, apart) / 2 - dot(normal, apart), c1 = dot(gradient, tangent);
  const double c2 = c0 * ka * ka / 4 + (cross(tangent, gradient) * ka + kb) / 2;
  const double discriminant = c1 * c1 - 4 * c2 * c0;
  const double q = -(c1 + std::copysign(std::sqrt(std::max(discriminant, 0.0)), c1)) / 2;
  const double end = norm(a.to - a.from) * (1 + a.bulge * a.bulge) / 2;
  for (const double t : {q / c2, c0 / q}) {
    if (std::abs(t) <= end) offer(middle + turned({t, ka * t * t / 2}, tangent) / (1 + ka * ka * t * t / 4), b);
  }
  return found;
}

Frame2 Frame2::around(std::span<const Piece> pieces) {
  if (pieces.empty()) return {};
  Frame2 frame{pieces[0].from, pieces[0].from};
  const auto hold = [&](Vec2 point) {
    frame.low = {std::min(frame.low.x, point.x), std::min(frame.low.y, point.y)};
    frame.high = {std::max(frame.high.x, point.x), std::max(frame.high.y, point.y)};
  };
  for (const Piece& piece : pieces) {
    hold(piece.from), hold(piece.to);
    if (!piece.isArc()) continue;
    for (const Vec2 direction : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}})
      hold(piece.at(shareFarthest(piece, direction)));
  }
  return frame;
}

}  // namespace pawl

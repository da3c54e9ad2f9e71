#include "parts/teeth.hpp"

#include <doctest/doctest.h>

#include <algorithm>

#include "geometry/enclosure.hpp"
#include "geometry/lump.hpp"

namespace pawl {
namespace {

constexpr double kPressureAngle = kFullTurn / 18;

/// From the rack of module 1 that cuts a gear, rolled through an angle: from the tooth that cuts the gap above +X.
double distanceFromCutter(Vec2 point, int teeth, double shift, double roll) {
  const double corner = 0.38, radius = teeth / 2.0, slope = std::tan(kPressureAngle);
  const Vec2 own = turned(point, heading(roll - kFullTurn / 2 / teeth)) - Vec2{radius + shift, radius * roll};
  const double depth = 1.25 - corner, half = kFullTurn / 8 - depth * slope - corner / std::cos(kPressureAngle);
  const Vec2 folded{own.x, std::abs(own.y)}, edge{-depth, half};
  const bool isInside = folded.x > -depth && folded.y < half + (folded.x + depth) * slope;
  const double distance = std::min(distanceBetween({{-depth, 0}, edge}, folded),
                                   distanceBetween({edge, edge + Vec2{9, 9 * slope}}, folded));
  return (isInside ? -distance : distance) - corner;
}

TEST_CASE("a gear's flank is what the rack leaves, undercut or not") {
  for (const auto& [teeth, shift] : {std::pair{6, 0.0}, {9, -0.2}, {12, 0.4}, {17, 0.0}, {40, 0.0}, {200, 0.9}}) {
    const Pieces outline = gearOutline(teeth, {1, kPressureAngle, 1, 1.25, shift}, 1e-6);
    CHECK(regionWithin(outline, 1e-6).loops.size() == 1);
    int checked = 0;
    for (const Piece& piece : outline) {
      const Vec2 point = piece.at(0.3);
      const double angle = std::atan2(point.y, point.x);
      if (angle < 0 || angle > kFullTurn / teeth || norm(point) > teeth / 2.0 + 1 + shift - 1e-9) continue;
      double nearest = 1;
      for (int k = -4000; k <= 4000; ++k)
        nearest = std::min(nearest, distanceFromCutter(point, teeth, shift, k * 0.003 / teeth));
      CHECK(std::abs(nearest) < 1.5e-5);
      ++checked;
    }
    CHECK(checked > 10);
  }
}

TEST_CASE("a sprocket seats a roller on each corner of its pitch polygon") {
  for (const int teeth : {5, 9, 17, 38, 150}) {
    for (const double clearance : {0.0, 1.0}) {
      const Region region = regionWithin(sprocketOutline({teeth, 12.7, 8.51, clearance, {}, 1}), 1e-6);
      const Vec2 roller = heading(1.5 * kFullTurn / teeth) * (6.35 / std::sin(kFullTurn / 2 / teeth));
      double nearest = 100;
      for (const Piece& piece : piecesOf(region)) nearest = std::min(nearest, distanceBetween(piece, roller));
      CHECK(nearest == doctest::Approx(8.51 / 2).epsilon(1e-10));
    }
  }
}

}  // namespace
}  // namespace pawl

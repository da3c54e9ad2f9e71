// Every piece is shifted, the shifted ones are cut where they meet, and the cuts that are too near the outline go.

#include "geometry/offset.hpp"

#include <algorithm>

#include "geometry/enclosure.hpp"
#include "geometry/strips.hpp"

namespace pawl {
namespace {

/// To the right, with an arc round each corner that opens. An arc that would pass its centre is left out.
Pieces shifted(const Region& region, double distance, double slack) {
  Pieces pieces;
  const auto add = [&](const Piece& piece) {
    if (norm(piece.to - piece.from) > slack) pieces.push_back(piece);
  };
  for (const Loop& loop : region.loops) {
    for (size_t k = 0; k < loop.size(); ++k) {
      const Piece& piece = loop[k];
      const Piece& next = loop[(k + 1) % loop.size()];
      const Vec2 arriving = piece.tangentAt(1), leaving = next.tangentAt(0);
      const Vec2 end = piece.to - leftOf(arriving) * distance;
      if (1 + curvatureOf(piece) * distance > 0)
        add({piece.from - leftOf(piece.tangentAt(0)) * distance, end, piece.bulge});
      double turn = angleBetween(arriving, leaving);
      if (norm(arriving + leaving) < 1e-7)
        turn = std::copysign(turn, -curvatureOf(piece) - curvatureOf(next));  // a cusp
      if (turn * distance > 0) add({end, piece.to - leftOf(leaving) * distance, std::tan(turn / 4)});
    }
  }
  return pieces;
}

}  // namespace

Region offsetBy(const Region& region, double distance) {
  if (distance == 0) return region;
  const Pieces outline = piecesOf(region);
  const double reach = std::abs(distance), slack = 1e-9 * reach + Frame2::around(outline).rounding();
  const double blur = 4 * std::sqrt(slack * reach);  // how long a cut may be, and still not show that it is too near
  const Pieces raw = shifted(region, distance, slack);
  const StripTree outlineTree(outline), rawTree(raw);
  const auto isTooNear = [&](Vec2 point) {
    return outlineTree.anyNear(point, reach - slack,
                               [&](uint32_t k) { return distanceBetween(outline[k], point) < reach - slack; });
  };

  Pieces kept;
  for (const Piece& piece : raw) {
    std::vector<double> shares{0, 1};
    rawTree.forEachNear(Strip::around(piece), slack, [&](uint32_t other) {
      if (&raw[other] == &piece) return;
      for (const Vec2 point : meetingsOf(piece, raw[other], slack)) shares.push_back(piece.shareNearest(point));
    });
    std::ranges::sort(shares);
    for (size_t k = 1; k < shares.size(); ++k) {
      const Piece cut = piece.between(shares[k - 1], shares[k]);
      const bool isScrap = cut.length() < std::min(blur, piece.length() / 4);
      if (isScrap || isTooNear(cut.at(0.5)) || isTooNear(cut.at(0.01)) || isTooNear(cut.at(0.99))) continue;
      kept.push_back(cut);
    }
  }
  return regionWithin(std::move(kept), 4 * blur);
}

}  // namespace pawl

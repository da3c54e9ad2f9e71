#include "geometry/enclosure.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/chaining.hpp"
#include "geometry/strips.hpp"

namespace pawl {
namespace {

bool runsOver(const Chain& chain, Vec2 point, double tolerance, const Piece& except) {
  return std::ranges::any_of(chain.pieces, [&](const Piece& piece) {
    return &piece != &except && distanceBetween(piece, point) <= tolerance;
  });
}

/// Tells of the narrowest gap among the first few, since a stray line's own two ends say little.
[[noreturn]] void refuseGap(const std::vector<Chain>& chains, double tolerance) {
  std::vector<std::pair<Vec2, const Piece*>> ends;
  for (const Chain& chain : chains) {
    if (chain.isClosed) continue;
    ends.emplace_back(chain.pieces.front().from, &chain.pieces.front());
    ends.emplace_back(chain.pieces.back().to, &chain.pieces.back());
  }
  size_t first = 0, second = 1;
  const auto width = [&](size_t a, size_t b) { return norm(ends[a].first - ends[b].first); };
  for (size_t a = 0; a < std::min<size_t>(ends.size(), 100); ++a) {
    for (size_t b = a + 1; b < ends.size(); ++b) {
      if (width(a, b) < width(first, second)) first = a, second = b;
    }
  }
  const auto isOnAnother = [&](size_t end) {
    return std::ranges::any_of(
        chains, [&](const Chain& chain) { return runsOver(chain, ends[end].first, tolerance, *ends[end].second); });
  };
  throw Error(
      "the outline has a gap of {:.4g} between the loose ends at {} and {}{}{}; join them, leave out stray lines, or "
      "raise TOLERANCE from {:.3g}",
      width(first, second), spell(ends[first].first), spell(ends[second].first),
      isOnAnother(first) && isOnAnother(second) ? ", which both lie on other pieces" : "",
      ends.size() > 2 ? fmt::format(", and {} more loose ends", ends.size() - 2) : "", tolerance);
}

/// Whether a ray from `point` crosses a piece an odd number of times. An arc is its chord, and the rim of a segment.
bool isCrossedOddly(const Piece& piece, Vec2 point, Vec2 direction) {
  const Vec2 from = piece.from - point, to = piece.to - point;
  const bool isOnLeft = cross(from, to) > 0, endsLeft = cross(direction, to) > 0;
  const bool crossesChord = (cross(direction, from) > 0) != endsLeft && isOnLeft == endsLeft;
  const bool isInSegment =
      piece.isArc() && isOnLeft == (piece.bulge < 0) &&
      2 * std::abs(piece.bulge) * dot(from, to) < (piece.bulge * piece.bulge - 1) * std::abs(cross(from, to));
  return crossesChord != isInSegment;
}

/// The pieces of all loops in one tree.
class Survey {
 public:
  explicit Survey(const Region& region) : pieces_(piecesOf(region)), tree_(pieces_), frame_(Frame2::around(pieces_)) {
    for (const Loop& loop : region.loops) {
      const auto first = static_cast<uint32_t>(links_.size()), count = static_cast<uint32_t>(loop.size());
      for (uint32_t k = 0; k < count; ++k) links_.push_back({&loop, first + (k + 1) % count});
    }
  }

  /// Neighbours may meet again within `tolerance` of their joint, as those of a cusp do by rounding.
  void refuseCrossings(double tolerance) const {
    const double slack = std::max(1e-6 * tolerance, frame_.rounding());
    for (uint32_t a = 0; a < pieces_.size(); ++a) {
      tree_.forEachNear(Strip::around(pieces_[a]), slack, [&](uint32_t b) {
        if (b <= a) return;
        for (const Vec2 point : meetingsOf(pieces_[a], pieces_[b], slack)) {
          const auto isJoint = [&](uint32_t before, uint32_t after) {
            return links_[before].next == after && norm(point - pieces_[before].to) <= tolerance;
          };
          if (isJoint(a, b) || isJoint(b, a)) continue;
          throw Error("{} at {}; redraw it there, so that every outline stands clear",
                      links_[a].loop == links_[b].loop ? "the outline crosses or touches itself"
                                                       : "one outline crosses or touches another",
                      spell(point));
        }
      });
    }
  }

  /// Whether it is inside an odd number of others. The ray runs aslant, to miss most of a row of holes.
  bool isHole(const Loop& loop) const {
    const Vec2 point = loop[0].from, direction = heading(1.1);
    const double half = frame_.diagonal() / 2;
    bool isOdd = false;
    tree_.forEachNear(Strip{point + direction * half, direction, half, 0}, frame_.rounding(), [&](uint32_t k) {
      if (links_[k].loop != &loop && isCrossedOddly(pieces_[k], point, direction)) isOdd = !isOdd;
    });
    return isOdd;
  }

 private:
  struct Link {
    const Loop* loop;
    uint32_t next;
  };

  Pieces pieces_;
  StripTree tree_;
  Frame2 frame_;
  std::vector<Link> links_;
};

}  // namespace

Pieces piecesOf(const Region& region) {
  Pieces pieces;
  for (const Loop& loop : region.loops) pieces.insert(pieces.end(), loop.begin(), loop.end());
  return pieces;
}

Region regionWithin(Pieces pieces, double tolerance) {
  std::vector<Chain> chains = chainsOf(std::move(pieces), tolerance);
  if (!std::ranges::all_of(chains, &Chain::isClosed)) refuseGap(chains, tolerance);
  Region region;
  for (Chain& chain : chains) region.loops.push_back(std::move(chain.pieces));
  const Survey survey(region);
  survey.refuseCrossings(tolerance);
  for (Loop& loop : region.loops) {
    if (survey.isHole(loop) == (areaOf(loop) < 0)) continue;
    std::ranges::reverse(loop);
    for (Piece& piece : loop) piece = piece.reversed();
  }
  return region;
}

Region snappedToAxis(const Region& region, double tolerance) {
  const auto snapped = [&](Vec2 point) { return Vec2{point.x, point.y <= tolerance ? 0 : point.y}; };
  Region result;
  for (const Loop& loop : region.loops) {
    Loop& kept = result.loops.emplace_back();
    const auto keep = [&](const Piece& piece) {
      const Piece moved{snapped(piece.from), snapped(piece.to), piece.bulge};
      if (moved.from != moved.to) kept.push_back(moved);
    };
    for (const Piece& piece : loop) {
      const double share = shareFarthest(piece, {0, -1});
      const Vec2 lowest = piece.at(share);
      if (lowest.y < -tolerance) {
        throw Error("the outline is below the axis at {}; y is the radius, so draw only the half above y = 0",
                    spell(lowest));
      }
      if (lowest.y <= tolerance && std::min(piece.from.y, piece.to.y) > tolerance) {
        keep(piece.between(0, share)), keep(piece.between(share, 1));
      } else {
        keep(piece);
      }
    }
  }
  std::erase_if(result.loops, [](const Loop& loop) { return areaOf(loop) == 0; });
  return result;
}

}  // namespace pawl

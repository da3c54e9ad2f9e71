#include "geometry/chaining.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

#include "base/item.hpp"
#include "geometry/strips.hpp"

namespace pawl {
namespace {

/// Of two that lie on each other, the longer or else the earlier stays.
Pieces withoutDoubles(const Pieces& pieces, double tolerance) {
  std::vector<double> lengths(pieces.size());
  std::ranges::transform(pieces, lengths.begin(), &Piece::length);
  const StripTree tree(pieces);
  Pieces kept;
  for (uint32_t k = 0; k < pieces.size(); ++k) {
    const Piece& piece = pieces[k];
    const double slack = std::min(tolerance, lengths[k] / 100);  // a short piece is not on its neighbour
    const auto covers = [&](uint32_t other) {
      return std::pair(lengths[other], k) > std::pair(lengths[k], other) &&
             std::ranges::all_of(std::array{0.0, 1.0, 0.5, 0.25, 0.75}, [&](double share) {
               return distanceBetween(pieces[other], piece.at(share)) <= slack;
             });
    };
    if (!tree.anyNear(piece.at(0.5), slack, covers)) kept.push_back(piece);
  }
  return kept;
}

/// For each end, the one that it is joined to, or kNone.
std::vector<uint32_t> pairEnds(const Pieces& ends, double tolerance) {
  constexpr size_t kMostOffers = 64;  // for one end; more would take quadratic time
  std::vector<uint32_t> partners(ends.size(), kNone), loose(ends.size());
  const auto isPaired = [&](uint32_t end) { return partners[end] != kNone; };
  const auto join = [&](uint32_t a, uint32_t b) {
    if (!isPaired(a) && !isPaired(b)) partners[a] = b, partners[b] = a;
  };
  std::iota(loose.begin(), loose.end(), 0);
  std::ranges::sort(loose, {}, [&](uint32_t end) { return std::tuple(ends[end].from.x, ends[end].from.y, end); });
  for (size_t k = 1; k < loose.size(); ++k) {
    if (ends[loose[k - 1]] == ends[loose[k]]) join(loose[k - 1], loose[k]);
  }
  for (const double reach : {1e-4 * tolerance, 1e-2 * tolerance, 0.1 * tolerance, tolerance}) {
    std::erase_if(loose, isPaired);
    Pieces points(loose.size());
    std::ranges::transform(loose, points.begin(), [&](uint32_t end) { return ends[end]; });
    const StripTree tree(points);
    std::vector<std::tuple<double, uint32_t, uint32_t>> offers;
    for (uint32_t k = 0; k < points.size(); ++k) {
      const size_t most = offers.size() + kMostOffers;
      tree.anyNear(points[k].from, reach, [&](uint32_t other) {
        if (other > k) offers.emplace_back(norm(points[k].from - points[other].from), loose[k], loose[other]);
        return offers.size() == most;
      });
    }
    std::ranges::sort(offers);
    for (const auto& [distance, a, b] : offers) join(a, b);
  }
  return partners;
}

/// A line's end holds against an arc's, which was worked out from an angle.
void closeJoint(Piece& before, Piece& after) {
  before.to = after.from = before.isArc() && !after.isArc() ? after.from : before.to;
}

/// Closes the joints. A piece goes if it is hardly longer than one of them is wide, or far below the tolerance.
Chain welded(const Pieces& pieces, bool isClosed, double tolerance) {
  Chain chain{{}, isClosed};
  for (size_t k = 0, count = pieces.size(); k < count; ++k) {
    Piece piece = pieces[k];
    const double joint =
        std::max(norm(piece.from - pieces[(k + count - 1) % count].to), norm(piece.to - pieces[(k + 1) % count].from));
    const double least = std::clamp(isClosed ? 2 * joint : 0, tolerance / 100, tolerance);
    const Vec2 reached = chain.pieces.empty() ? pieces[0].from : chain.pieces.back().to;
    if (piece.length() < least && norm(piece.to - reached) < least) continue;
    if (!chain.pieces.empty()) closeJoint(chain.pieces.back(), piece);
    chain.pieces.push_back(piece);
  }
  if (isClosed && chain.pieces.size() == 1) {
    const Piece whole = chain.pieces[0];
    chain.pieces = whole.length() > 2 * tolerance ? Pieces{whole.between(0, 0.5), whole.between(0.5, 1)} : Pieces{};
  }
  if (isClosed && !chain.pieces.empty()) closeJoint(chain.pieces.back(), chain.pieces.front());
  std::erase_if(chain.pieces, [](const Piece& piece) { return piece.from == piece.to; });
  return chain;
}

}  // namespace

double usualTolerance(std::span<const Piece> pieces) {
  const Frame2 frame = Frame2::around(pieces);
  const Vec2 sides = frame.high - frame.low;
  return std::max(std::min(1e-4 * frame.diagonal(), 1e-2 * std::min(sides.x, sides.y)), 100 * frame.rounding());
}

Pieces endsOf(std::span<const Piece> pieces) {
  Pieces ends;
  ends.reserve(2 * pieces.size());
  for (const Piece& piece : pieces) ends.push_back({piece.from, piece.from}), ends.push_back({piece.to, piece.to});
  return ends;
}

std::vector<Chain> chainsOf(Pieces pieces, double tolerance) {
  const double rounding = Frame2::around(pieces).rounding();
  std::erase_if(pieces, [&](const Piece& piece) { return norm(piece.to - piece.from) <= rounding; });
  pieces = withoutDoubles(pieces, tolerance);
  const std::vector<uint32_t> partners = pairEnds(endsOf(pieces), tolerance);

  std::vector<Chain> chains;
  std::vector<bool> isUsed(pieces.size());
  for (const bool isClosed : {false, true}) {
    for (uint32_t start = 0; start < partners.size(); ++start) {
      if (isUsed[start / 2] || (partners[start] != kNone) != isClosed) continue;
      Pieces run;
      for (uint32_t end = start; end != kNone && !isUsed[end / 2]; end = partners[end ^ 1U]) {
        isUsed[end / 2] = true;
        run.push_back(end % 2 == 0 ? pieces[end / 2] : pieces[end / 2].reversed());
      }
      if (Frame2::around(run).diagonal() <= tolerance) continue;
      if (Chain chain = welded(run, isClosed, tolerance); !chain.pieces.empty()) chains.push_back(std::move(chain));
    }
  }
  return chains;
}

}  // namespace pawl

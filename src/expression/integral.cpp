// Cuts the range of an integral into smooth stretches. A range with much detail is first split at its roundest binary
// number, so that different ranges fall into the same cells, whose areas are kept.

#include "expression/integral.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/archive.hpp"
#include "expression/formula_builder.hpp"
#include "expression/quadrature.hpp"
#include "expression/switch_search.hpp"

namespace pawl {
namespace {

/// The multiple of the largest power of two that lies strictly between them. There must be a number there.
double roundestBetween(double from, double to) {
  if (from < 0) return to > 0 ? 0 : -roundestBetween(-to, -from);
  for (int power = std::ilogb(to - from) + 1;; --power) {
    const double round = std::ldexp(std::floor(std::ldexp(from, -power)) + 1, power);
    if (round < to) return round;
  }
}

/// The areas of the ranges that many integrals share. Threads may use it at once.
class Cells {
 public:
  struct Cell {
    double area;
    double work;  // counted again at each use, so that even giving up does not depend on earlier calls
  };

  static bool isCell(double from, double to) {
    int power = 0;
    return std::frexp(to - from, &power) == 0.5 && std::fmod(from, to - from) == 0;
  }

  std::optional<Cell> find(double from, double to) {
    const std::scoped_lock lock(mutex_);
    const auto found = cells_.find({from, to});
    return found != cells_.end() ? std::optional(found->second) : std::nullopt;
  }

  void keep(double from, double to, Cell cell) {
    constexpr double kWorthKeeping = 150;
    if (cell.work < kWorthKeeping || std::isnan(cell.area)) return;
    const std::scoped_lock lock(mutex_);
    cells_.try_emplace({from, to}, cell);
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<double, double>, Cell> cells_;
};

/// One integration. Its work is counted in evaluations of the integrand.
class Sweep {
 public:
  Sweep(const Formula& integrand, Cells& cells) : integrand_(integrand), cells_(cells) {
    for (const auto& knots : integrand.knots()) mostWork_ += 200 * static_cast<double>(knots->size());
  }

  double between(double from, double to) {
    if (!std::isfinite(to - from)) return kUndefined;
    const double area = from <= to ? over(from, to) : 0 - over(to, from);
    return work_ <= mostWork_ ? area : kUndefined;
  }

  /// Why the result was NaN.
  std::string complaint() const {
    if (work_ > mostWork_) return "this integral has too many waves or corners to follow; shorten its range";
    if (!undefinedAt_) return "this integral has no finite value; keep its range clear of the function's poles";
    Formula::Registers registers(integrand_);
    if (!integrand_.sensors().empty()) *registers.ofSensor(0) = *undefinedAt_;
    integrand_.run(registers, nullptr);
    const Formula::Fault fault = integrand_.faultIn(registers);
    return fault.hasLeftRange ? fault.reason : "";
  }

 private:
  double over(double from, double to) {
    if (!Cells::isCell(from, to)) return walk(from, to);
    if (const std::optional<Cells::Cell> known = cells_.find(from, to)) {
      work_ += known->work;
      return known->area;
    }
    const double before = work_, area = walk(from, to);
    cells_.keep(from, to, {area, work_ - before});
    return area;
  }

  /// From corner to corner, if there are few.
  double walk(double from, double to) {
    constexpr int kMostCorners = 16;
    double area = 0;
    for (int corners = 0; from < to && !std::isnan(area); ++corners) {
      const bool isWide = to - from > 4 * grainOf(from, to);
      const bool splits = isWide && (isBusy(from, to) || corners >= kMostCorners);
      if (work_ > mostWork_) return kUndefined;
      if (splits) {
        const double middle = roundestBetween(from, to);
        area += over(from, middle);
        return std::isnan(area) ? area : area + over(middle, to);
      }
      const double corner = isWide ? firstCorner(from, to) : to;
      area += integrateSmooth([this](double x) { return valueAt(x); }, from, corner);
      from = corner;
    }
    return area;
  }

  /// Whether the range spans several pieces of a table, or too much of a wave for a search. It leaves the modes at
  /// `from` on the board.
  bool isBusy(double from, double to) {
    constexpr double kLeastWork = 20;  // for one stretch
    takeModes(to);
    atEnd_.swap(board_.switches);
    takeModes(from);
    double pieces = 0;
    for (size_t k = 0; k < atEnd_.size(); ++k) {
      const double passed = std::abs(atEnd_[k].mode - board_.switches[k].mode);
      if (std::isfinite(passed)) pieces = std::max(pieces, passed);
    }
    startMargins_ = board_.margins;
    const double mostPhase = atEnd_.empty() ? 4 : 1;  // a switch may trip only on the very crest of a wave
    const double waves = phaseAcross(from, to) / mostPhase;
    // Past a corner the waves may end, so they foretell the work only where there is none.
    if (const double foreseen = kLeastWork * (pieces > 0 ? pieces : waves); foreseen > mostWork_) work_ += foreseen;
    return pieces > 1 || waves > 1;
  }

  double phaseAcross(double from, double to) {
    constexpr int kLooks = 4;
    constexpr double kAtPole = 10;  // enough to split the range, which shows how fast the waves crowd
    double phase = 0;
    for (int look = 1; look <= kLooks && !board_.phases.empty(); ++look) {
      phases_ = board_.phases;
      marginsAt(from + (to - from) * look / kLooks);
      double most = 0;
      for (size_t k = 0; k < phases_.size(); ++k) {
        const double turn = std::abs(board_.phases[k] - phases_[k]);
        if (!std::isnan(turn)) most = std::max(most, std::isinf(turn) ? kAtPole : turn);
      }
      phase += most;
    }
    return phase;
  }

  double firstCorner(double from, double to) {
    endMargins_ = marginsAt(to);
    const std::optional<SwitchSearch::Crossing> crossing = search_.first(from, startMargins_, to, endMargins_);
    return crossing ? sharpened(from, crossing->time) : to;
  }

  /// Where a margin is flat the search stops a little late, and at a jump that would count in full.
  double sharpened(double from, double corner) {
    const auto isPast = [&](double x) {
      return x > from && std::ranges::any_of(marginsAt(x), [](double m) { return m < 0; });
    };
    const double grain = 2 * grainOf(from, corner);
    double step = grain;
    while (isPast(corner - step)) step *= 2;
    while ((step /= 2) >= grain) corner -= isPast(corner - step) ? step : 0;
    return corner;
  }

  void takeModes(double x) { board_.take(), integrand_(x, &board_), ++work_; }

  const SwitchSearch::Margins& marginsAt(double x) {
    board_.hold(), integrand_(x, &board_), ++work_;
    return board_.margins;
  }

  double valueAt(double x) {
    const double y = integrand_(x);
    ++work_;
    if (std::isnan(y) && !undefinedAt_) undefinedAt_ = x;
    return y;
  }

  const Formula& integrand_;
  Cells& cells_;
  double work_ = 0, mostWork_ = 5e7;
  std::optional<double> undefinedAt_;
  Switchboard board_;
  SwitchSearch search_{[this](double x) -> const SwitchSearch::Margins& { return marginsAt(x); }};
  std::vector<Switchboard::Switch> atEnd_;
  std::vector<double> startMargins_, endMargins_, phases_;
};

/// A formula marks every place where a pulse may hide only if it is one of time.
Formula ofTime(const Formula& formula) {
  FormulaBuilder builder;
  return builder.finish(builder.splice(formula, builder.read({Sensor::Kind::Time})[0]));
}

class Integral final : public Routine {
 public:
  explicit Integral(const Formula& integrand) : integrand_(integrand), marked_(ofTime(integrand)) {}

  double valueAt(const double* ends) const override { return Sweep(marked_, cells_).between(ends[0], ends[1]); }

  Term slope(std::span<const Term> ends, size_t which, Term value) const override {
    return which > 1 ? 0 : value.builder()->splice(integrand_, ends[which]) * (which == 0 ? -1 : 1);
  }

  std::string complaint(const double* ends) const override {
    Sweep sweep(marked_, cells_);
    sweep.between(ends[0], ends[1]);
    return sweep.complaint();
  }

  std::string_view kind() const override { return "integral"; }
  void save(Archive& archive) const override {
    Formula copy = integrand_;
    archive("integrand", copy);
  }

 private:
  Formula integrand_, marked_;
  mutable Cells cells_;
};

}  // namespace

std::shared_ptr<const Routine> loadIntegral(Archive& archive) {
  Formula integrand;
  archive("integrand", integrand);
  return std::make_shared<Integral>(integrand);
}

Term integral(const Formula& integrand, Term from, Term to) {
  // The third argument is not read. It brings the integrand's corners, which are the integral's too, into the formula.
  const auto at = [&](Term end) { return end.isConstant() ? 0 : end.builder()->splice(integrand, end); };
  return call(std::make_shared<Integral>(integrand), std::array{from, to, at(from) + at(to)});
}

}  // namespace pawl

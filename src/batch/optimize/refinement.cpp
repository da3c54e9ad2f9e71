#include "batch/optimize/refinement.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <limits>
#include <memory>

#include "batch/optimize/nlopt_library.hpp"

namespace pawl {
namespace {

/// One run of one of NLopt's methods.
class Descent {
 public:
  Descent(Trials& trials, nlopt_algorithm method)
      : trials_(trials),
        method_(method),
        point_(trials.bestPoint()),
        optimizer_(nlopt_.create(method, static_cast<unsigned>(point_.size())), nlopt_.destroy) {
    if (!optimizer_) throw std::bad_alloc();
  }

  /// Returns where it ended.
  Point run(double firstStep, double tolerance) {
    nlopt_opt optimizer = optimizer_.get();
    const auto constraints = static_cast<unsigned>(trials_.bestScore().excesses.size());
    nlopt_.setObjective(optimizer, objective, this);
    if (method_ == NLOPT_LN_COBYLA) nlopt_.addConstraints(optimizer, constraints, excesses, this, nullptr);
    nlopt_.setLowerBounds(optimizer, 0), nlopt_.setUpperBounds(optimizer, 1);
    nlopt_.setFirstStep(optimizer, firstStep), nlopt_.setTolerance(optimizer, tolerance);
    // Known points cost no budget, so this ends a method that goes round in circles.
    nlopt_.setMostCalls(optimizer, static_cast<int>(std::min<size_t>(2 * trials_.left() + 100, 1U << 30U)));
    Point answer = point_;
    double least = 0;
    nlopt_.optimize(optimizer, answer.data(), &least);
    if (interruption_) std::rethrow_exception(interruption_);
    for (double& share : answer) share = std::clamp(share, 0.0, 1.0);
    return answer;
  }

  bool hasMetFailure() const { return hasMetFailure_; }

 private:
  static double objective(unsigned /*count*/, const double* at, double* /*gradient*/, void* self) {
    Descent& descent = *static_cast<Descent*>(self);
    const Score score = descent.visit(at);
    const bool isWall = descent.method_ == NLOPT_LN_NELDERMEAD && !score.isFeasible();
    return isWall ? std::numeric_limits<double>::infinity() : score.objective;
  }

  static void excesses(unsigned count, double* values, unsigned /*dimensions*/, const double* at, double* /*gradient*/,
                       void* self) {
    Score score = static_cast<Descent*>(self)->visit(at);
    score.excesses.resize(count);
    std::ranges::copy(score.excesses, values);
  }

  /// NLopt is C, so an exception has to wait until it has returned.
  Score visit(const double* at) noexcept {
    Score score;
    try {
      if (isOver_ || !std::all_of(at, at + point_.size(), [](double x) { return std::isfinite(x); })) return end();
      for (size_t axis = 0; axis < point_.size(); ++axis) point_[axis] = std::clamp(at[axis], 0.0, 1.0);
      score = trials_.score(Stage::Local, point_);
    } catch (...) {
      interruption_ = std::current_exception();
    }
    hasMetFailure_ |= score.hasFailed;
    const bool spoilsModel = score.hasFailed && method_ != NLOPT_LN_NELDERMEAD;
    return interruption_ || spoilsModel || trials_.left() == 0 ? end() : score;
  }

  Score end() {
    isOver_ = true;
    nlopt_.stop(optimizer_.get());
    return {};
  }

  const NloptLibrary& nlopt_ = nloptLibrary();
  Trials& trials_;
  nlopt_algorithm method_;
  Point point_;  // the last that it asked for
  std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimizer_;
  std::exception_ptr interruption_;
  bool isOver_ = false, hasMetFailure_ = false;
};

/// COBYLA may close in on a constraint from outside. This steps back towards the best feasible point until it is
/// inside.
void stepInside(Trials& trials, const Point& outside, double tolerance) {
  const Point inside = trials.bestPoint();
  Point point = outside;
  for (double share = tolerance; share < 1 && !trials.score(Stage::Local, point).isFeasible(); share *= 4) {
    for (size_t axis = 0; axis < point.size(); ++axis) point[axis] = std::lerp(outside[axis], inside[axis], share);
  }
}

}  // namespace

bool refine(Trials& trials, double firstStep, double tolerance) {
  const bool isConstrained = !trials.bestScore().excesses.empty();
  Descent modelled(trials, isConstrained ? NLOPT_LN_COBYLA : NLOPT_LN_BOBYQA);
  const Point end = modelled.run(firstStep, tolerance);
  if (!trials.bestScore().isFeasible()) return trials.left() > 0;
  if (modelled.hasMetFailure()) {
    // Those two fit a model to the values, and a failed case has none. A simplex only compares them.
    Descent(trials, NLOPT_LN_NELDERMEAD).run(firstStep, tolerance);
  } else {
    stepInside(trials, end, tolerance);
  }
  return trials.left() > 0;
}

}  // namespace pawl

#include "results/track.hpp"

#include <algorithm>
#include <cmath>

#include "base/parabola.hpp"
#include "expression/switch_search.hpp"

namespace pawl {

void Track::include(Vec3 value) {
  for (int axis = 0; axis < 3; ++axis) {
    if (value[axis] < least[axis] || std::isnan(value[axis])) least[axis] = value[axis];
    if (value[axis] > greatest[axis] || std::isnan(value[axis])) greatest[axis] = value[axis];
  }
}

void Track::add(const Snapshot& now) {
  const Vec3 value = gauge.read(now);
  if (!hasRun) {
    least = greatest = last_ = value, integral_ = {}, start_ = time_ = now.time();
    spareLooks_ = 2e5 / static_cast<double>(now.model.bodies.size() + 1);
  }
  include(value);
  integral_ += (last_ + value) * ((now.time() - time_) / 2);
  last_ = value, time_ = now.time(), hasRun = true;
}

Track::Point Track::look(Stretch& step, double time) {
  const Point point{time, gauge.read(step, time)};
  include(point.value);
  return point;
}

void Track::follow(Stretch& step, double widest) {
  const auto panels = static_cast<int>(std::ceil((step.end - step.begin) / widest));
  Point a{step.begin, last_};
  for (int k = 1; k <= panels; ++k) {
    spareLooks_ += 64;
    const double end = k < panels ? step.begin + (step.end - step.begin) * k / panels : step.end;
    while (const std::optional<double> corner = nextCorner(step, a.time, end)) {
      const Point before = look(step, std::max(a.time, *corner - 1e-10 * (end - a.time) - 1e-15 * end));
      takePanel(step, a, look(step, (a.time + before.time) / 2), before, 0);
      a = look(step, *corner);
      integral_ += before.value * (a.time - before.time);
    }
    const Point b = look(step, end);
    takePanel(step, a, look(step, (a.time + b.time) / 2), b, 0);
    a = b;
  }
  last_ = a.value, time_ = a.time;
}

std::optional<double> Track::nextCorner(Stretch& step, double from, double to) {
  if (!gauge.formula.hasSwitches() || spareLooks_ <= 0 || from == to) return {};
  Switchboard board;
  const auto marginsAt = [&](double time) -> const SwitchSearch::Margins& {
    Snapshot now = step.at(time, gauge.needs.readsContacts());
    now.board = &board;
    valueOf(gauge.formula, now);
    board.hold(), --spareLooks_;
    return board.margins;
  };
  SwitchSearch::Margins atStart, atEnd;
  atStart = marginsAt(from), atEnd = marginsAt(to);
  const auto crossing = SwitchSearch(marginsAt).first(from, atStart, to, atEnd);
  return crossing ? std::optional(crossing->time) : std::nullopt;
}

void Track::takePanel(Stretch& step, const Point& a, const Point& middle, const Point& b, int depth) {
  const std::array p{a, look(step, (a.time + middle.time) / 2), middle, look(step, (middle.time + b.time) / 2), b};
  const auto bend = [&](size_t k) { return p[k - 1].value - 2 * p[k].value + p[k + 1].value; };
  // On a smooth curve the fourth difference is far below the second. At a corner or a jump it is not.
  const double fourth = norm(bend(1) - 2 * bend(2) + bend(3)), second = std::max(norm(bend(1)), norm(bend(3)));
  constexpr int kDeepest = 30;
  if (fourth > 0.03 * second + 1e-8 * (norm(least) + norm(greatest)) && depth < kDeepest && spareLooks_ > 0) {
    spareLooks_ -= 4;
    takePanel(step, a, p[1], middle, depth + 1), takePanel(step, middle, p[3], b, depth + 1);
    return;
  }
  integral_ += (7 * (a.value + b.value) + 32 * (p[1].value + p[3].value) + 12 * middle.value) *
               ((b.time - a.time) / 90);  // Boole
  for (size_t k = 0; k < 3; ++k) findExtremes(step, &p[k]);
}

void Track::findExtremes(Stretch& step, const Point* three) {
  const int axes = static_cast<int>(gauge.formula.outputs());
  for (int axis = 0; axis < axes; ++axis) {
    for (const double sign : {1.0, -1.0}) {
      ThreeSamples samples;
      for (size_t k = 0; k < 3; ++k) samples[k] = {three[k].time, sign * three[k].value[axis]};
      const auto isWorth = [&](double foreseen, double lowest) {
        const double record = sign > 0 ? least[axis] : -greatest[axis], gain = lowest - foreseen;
        return foreseen - gain < record && gain > 1e-13 * (greatest[axis] - least[axis]);
      };
      descend(samples, [&](double time) { return sign * look(step, time).value[axis]; }, isWorth);
    }
  }
}

}  // namespace pawl

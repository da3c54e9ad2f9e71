#include "geometry/relief.hpp"

#include <algorithm>
#include <limits>

#include "base/error.hpp"
#include "expression/formula.hpp"

namespace pawl {
namespace {

/// Newton's step, -H^-1 g, for the symmetric H = (xx, xy, yy). If that does not curve upwards, `fallback` stands in.
Vec2 stepFor(Vec2 gradient, Vec3 h, Vec3 fallback) {
  if (!(h.x > 0 && h.x * h.z > h.y * h.y)) h = fallback;
  return Vec2{h.y * gradient.y - h.z * gradient.x, h.y * gradient.x - h.x * gradient.y} / (h.x * h.z - h.y * h.y);
}

}  // namespace

bool Relief::moves() const {
  return std::ranges::any_of(law->sensors(), [](const Sensor& sensor) { return sensor.kind == Sensor::Kind::Time; });
}

Relief::Point Relief::at(Vec2 place, double when) const {
  const Vec2 wanted{place.x / scale.x, place.y / scale.y};
  const Vec2 own{std::clamp(wanted.x, low.x, high.x), std::clamp(wanted.y, low.y, high.y)};
  Formula::Registers registers(*law);
  for (size_t k = 0; k < law->sensors().size(); ++k) {
    const Sensor& sensor = law->sensors()[k];
    *registers.ofSensor(k) = sensor.kind == Sensor::Kind::Time ? when : sensor.index == 0 ? own.x : own.y;
  }
  if (!law->run(registers, nullptr) && isFinite({own.x, own.y})) {
    const Formula::Fault fault = law->faultIn(registers);
    throw Error(fault.place, "a surface has no height or no slope at x = {:g}, y = {:g} and time {:g}: {}", own.x,
                own.y, when, fault.reason);
  }
  const auto out = [&](size_t k) { return registers.output(k) * scale.z; };
  const Vec2 slope{out(1), out(2)};
  return {
      out(0) + dot(slope, wanted - own),
      {slope.x / scale.x, slope.y / scale.y},
      own == wanted ? Vec3{out(3) / square(scale.x), out(4) / (scale.x * scale.y), out(5) / square(scale.y)} : Vec3{},
      out(6)};
}

Terrain::Terrain(Relief of) : relief(std::move(of)) {
  const auto scaled = [&](Vec2 v) { return Vec2{v.x * relief.scale.x, v.y * relief.scale.y}; };
  centre = scaled(relief.low + relief.high) / 2, half = scaled(relief.high - relief.low) / 2;
  half.x = std::abs(half.x);
  constexpr int kSamples = 20'000;
  lowest = std::numeric_limits<double>::infinity(), highest = -lowest;
  for (int k = 0; k < kSamples; ++k) {  // by the plastic number's sequence, which no wave keeps step with
    const Vec2 share{std::fmod(0.5 + k * 0.7548776662466927, 1), std::fmod(0.5 + k * 0.5698402909980532, 1)};
    const Relief::Point point =
        relief.at(centre + Vec2{(2 * share.x - 1) * half.x, (2 * share.y - 1) * half.y}, relief.time);
    lowest = std::min(lowest, point.height), highest = std::max(highest, point.height);
    steepest = std::max(steepest, norm(point.slope));
  }
  const double room = highest - lowest + norm(half) * (relief.moves() ? 2 : 0.1);
  lowest -= room, highest += room, steepest = 2 * steepest + 1;
}

/// It makes least the square of the distance.
Vec3 Terrain::footOf(Vec3 point, double when, Vec3& normal) const {
  Vec2 place{point.x, point.y};
  for (int turn = 0;; ++turn) {
    const Relief::Point at = relief.at(place, when);
    const Vec2 aside = place - Vec2{point.x, point.y}, slope = at.slope;
    const double above = at.height - point.z;
    const Vec3 flat{1 + slope.x * slope.x, slope.x * slope.y, 1 + slope.y * slope.y};
    const Vec2 step = stepFor(aside + slope * above, flat + at.bend * above, flat);
    const double distance = std::sqrt(dot(aside, aside) + above * above), length = norm(step);
    if (turn == 20 || !(length > 1e-7 * distance + 1e-14 * half.x)) {
      normal = unit(Vec3{-slope.x, -slope.y, 1});
      return {place.x, place.y, at.height};
    }
    place = place + step * std::min(1.0, (turn == 0 ? 1 : 0.5) * distance / length);
  }
}

bool Terrain::climb(Vec3& start, Vec3 up, double range, double when) const {
  const Vec2 origin{start.x, start.y}, tilt = Vec2{up.x, up.y} / up.z;
  Vec2 place = origin;
  for (int turn = 0; turn < 12 && norm(place - origin) <= range; ++turn) {
    const Relief::Point at = relief.at(place, when);
    const Vec3 cap = -at.bend;
    if (!(cap.x > 0 && cap.x * cap.z > cap.y * cap.y) && norm(at.slope + tilt) < 1e-9)
      return false;  // a ridge, or level
    const Vec2 step = stepFor(-(at.slope + tilt), cap, Vec3{1, 0, 1} * (4 * norm(at.slope + tilt) / range));
    if (norm(step) < 1e-7 * range) {
      start = {place.x, place.y, at.height};
      return true;
    }
    place = place + step * std::min(1.0, range / (4 * norm(step)));
  }
  return false;
}

}  // namespace pawl

// One thing as another sees it.

#include "state/frames.hpp"
#include "state/measures.hpp"

namespace pawl::measure {
namespace {

/// How `a` moves against the point `b`, in the world.
Vec3 difference(Measure* of, const Snapshot& now, const QuantityItems& items) {
  return of(now, {items[0]}) - of(now, {items[1]});
}

/// A vector in the axes of the third item.
Vec3 resolved(Vec3 vector, const Snapshot& now, const QuantityItems& of) {
  return Frame(now, of[2]).axes.inverse() * vector;
}

/// A set has no axes, so it counts as a point that does not turn.
Frame observerOf(const Snapshot& now, Item item) { return {now, item.isSet() || item == kEverything ? kGround : item}; }

Rotation turnBetween(const Snapshot& now, const QuantityItems& of) {
  return Frame(now, of[1]).axes.inverse() * Frame(now, of[0]).axes;
}

Vec3 seenVelocity(const Snapshot& now, const QuantityItems& of, const Frame& observer) {
  return difference(velocity, now, of) - cross(observer.spin, difference(position, now, of));
}

}  // namespace

Vec3 distanceRate(const Snapshot& now, const QuantityItems& of) {
  const Vec3 span = difference(position, now, of);
  return {dot(difference(velocity, now, of), span) / norm(span)};
}

Vec3 relativePosition(const Snapshot& now, const QuantityItems& of) {
  return resolved(difference(position, now, of), now, of);
}

Vec3 relativeVelocity(const Snapshot& now, const QuantityItems& of) {
  return resolved(seenVelocity(now, of, observerOf(now, of[1])), now, of);
}

Vec3 relativeAcceleration(const Snapshot& now, const QuantityItems& of) {
  const Frame b = observerOf(now, of[1]);
  const Vec3 span = difference(position, now, of);
  const Vec3 apparent =
      cross(b.spinRate, span) + cross(b.spin, cross(b.spin, span)) + 2 * cross(b.spin, seenVelocity(now, of, b));
  return resolved(difference(acceleration, now, of) - apparent, now, of);
}

Vec3 relativeAngularVelocity(const Snapshot& now, const QuantityItems& of) {
  return resolved(Frame(now, of[0]).spin - Frame(now, of[1]).spin, now, of);
}

Vec3 orientation(const Snapshot& now, const QuantityItems& of) { return anglesOf(turnBetween(now, of)); }
Vec3 rotation(const Snapshot& now, const QuantityItems& of) { return rotationVectorOf(turnBetween(now, of)); }
Vec3 quaternion(const Snapshot& now, const QuantityItems& of) { return shortWay(turnBetween(now, of)).v; }
Vec3 quaternionW(const Snapshot& now, const QuantityItems& of) { return {shortWay(turnBetween(now, of)).w}; }

Vec3 axisX(const Snapshot& now, const QuantityItems& of) { return Frame(now, of[0]).axes * Vec3{1, 0, 0}; }
Vec3 axisY(const Snapshot& now, const QuantityItems& of) { return Frame(now, of[0]).axes * Vec3{0, 1, 0}; }
Vec3 axisZ(const Snapshot& now, const QuantityItems& of) { return Frame(now, of[0]).axes * Vec3{0, 0, 1}; }

Vec3 deflection(const Snapshot& now, const QuantityItems& of) {
  const Vec3 offset = difference(position, now, of), line = difference(position, now, {of[2], of[1]});
  return offset - line * (dot(offset, line) / dot(line, line));
}

}  // namespace pawl::measure

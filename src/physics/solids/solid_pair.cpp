#include "physics/solids/solid_pair.hpp"

#include <numbers>

namespace pawl {
namespace {

double traceOf(const Tensor& t) { return t.diagonal.x + t.diagonal.y + t.diagonal.z; }

/// The old patch that a group carries on: the nearest that faces the same way.
const Patch* forebearOf(const SpotGroup& group, const std::vector<Patch>& old, double size) {
  constexpr double kAlike = 0.8;
  const Patch* best = nullptr;
  const auto distance = [&](const Patch& patch) {
    return std::abs(dot(patch.point - group.point, group.normal)) + 1e-3 * norm(patch.point - group.point) +
           size * (1 - dot(patch.normal, group.normal));
  };
  for (const Patch& patch : old) {
    if (!patch.isTouching() || dot(patch.normal, group.normal) < kAlike) continue;
    if (best == nullptr || distance(patch) < distance(*best)) best = &patch;
  }
  return best;
}

}  // namespace

/// It looks at the pose halfway through the span. The spots are then as far ahead at first as they lag at the end, so
/// their error neither drives nor brakes.
void SolidPair::renew(const Mover& first, const Mover& second, double time, double span, double step, double placed) {
  const Axes axes = second.frame().axes;
  const Vec3 apart = first.origin - second.origin;
  const Vec3 velocity = axes.partsOf(first.velocity - second.velocity - cross(second.spin, apart));
  const Vec3 spin = couple.a != nullptr ? axes.partsOf(first.spin - second.spin) : Vec3{};
  Manifold::Request request{.aInB = poseOf(first, second), .placed = placed, .time = time};
  const double speed = manifold.speedOf(couple, request.aInB.position, velocity, spin);

  double approach = manifold.groups().empty() ? speed : 0;
  for (const SpotGroup& group : manifold.groups())
    approach = std::max(approach,
                        -dot(group.normal, velocity + group.drift + cross(spin, group.point - request.aInB.position)));
  constexpr double kStepsToPeak = 5;
  request.depth = approach * step * kStepsToPeak;
  const double ownTurning = traceOf(first.mobility()), turning = ownTurning + traceOf(second.mobility());
  request.pivot = request.aInB.position * (turning > 0 ? ownTurning / turning : 1);
  if (!manifold.groups().empty() && speed > 0) {
    const double lead =
        std::min(span / 2, 0.8 * std::min(manifold.allowance(), manifold.reach(couple, request.depth)) / speed);
    request.aInB = {request.aInB.position + velocity * lead, Rotation::by(spin * lead) * request.aInB.attitude};
  }
  manifold.renew(couple, request);

  if (patches.empty() && manifold.groups().empty()) return;
  static thread_local std::vector<Patch> old;
  old.assign(patches.begin(), patches.end());
  patches.clear();
  const Vec3 axis = couple.a != nullptr && (a < b || couple.b == &Surface::ofPlane())
                        ? request.aInB.attitude * Vec3{0, 0, 1}
                        : Vec3{0, 0, 1};
  for (const SpotGroup& group : manifold.groups()) {
    const Patch* forebear = forebearOf(group, old, couple.size);
    Patch& patch = patches.emplace_back(forebear != nullptr ? *forebear : Patch{});
    patch.point = group.point, patch.normal = group.normal, patch.end = group.end;
    const double radius = group.curvature == 0 ? couple.size / 2 : 1 / std::max(group.curvature, 0.1 / couple.size);
    if (radius < patch.radius) patch.roll = patch.roll * (radius / patch.radius);  // or its spring would gain energy
    patch.radius = radius;
    const bool isAxial = std::abs(dot(group.normal, axis)) > std::numbers::sqrt2 / 2;
    patch.isMuted = direction == (isAxial ? ContactDirection::Radial : ContactDirection::Axial);
  }
}

}  // namespace pawl

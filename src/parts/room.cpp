#include "parts/room.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <utility>

#include "base/error.hpp"
#include "geometry/solid.hpp"

namespace pawl {
namespace {

constexpr double kRounding = 1e-9;  // of a radius: a ball may fit exactly between two faces

Vec3 halfSides(const Box& box) {
  const Vec3 half = (box.opposite - box.corner) / 2;
  return {std::abs(half.x), std::abs(half.y), std::abs(half.z)};
}

double height(const Cylinder& cylinder) { return norm(cylinder.top - cylinder.base); }

double volume(const Box& box) { return 8 * halfSides(box).x * halfSides(box).y * halfSides(box).z; }
double volume(const Cylinder& cylinder) { return std::numbers::pi * square(cylinder.radius) * height(cylinder); }

double largestRadius(const Box& box) { return std::min({halfSides(box).x, halfSides(box).y, halfSides(box).z}); }
double largestRadius(const Cylinder& cylinder) { return std::min(height(cylinder) / 2, cylinder.radius); }

/// How far a ball's centre may stray from the middle of a stretch.
double play(double half, double radius) { return std::max(half - radius, 0.0); }

Vec3 randomCentre(const Box& box, double radius, Random& random) {
  Vec3 offset = inCube(random);
  for (int axis = 0; axis < 3; ++axis) offset[axis] *= play(halfSides(box)[axis], radius);
  return (box.corner + box.opposite) / 2 + offset;
}

Vec3 randomCentre(const Cylinder& cylinder, double radius, Random& random) {
  const Vec3 axis = (cylinder.top - cylinder.base) / height(cylinder);
  const Vec3 across = cross(axis, std::abs(axis.x) < 0.5 ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
  Vec3 unit = inCube(random);
  while (square(unit.x) + square(unit.y) > 1) unit = inCube(random);
  return (cylinder.base + cylinder.top) / 2 + axis * (unit.z * play(height(cylinder) / 2, radius)) +
         (across * unit.x + cross(axis, across) * unit.y) * (play(cylinder.radius, radius) / norm(across));
}

Vec3 nearestCentre(const Box& box, Ball ball) {
  const Vec3 middle = (box.corner + box.opposite) / 2, half = halfSides(box);
  for (int axis = 0; axis < 3; ++axis) {
    const double most = play(half[axis], ball.radius);
    ball.centre[axis] = std::clamp(ball.centre[axis], middle[axis] - most, middle[axis] + most);
  }
  return ball.centre;
}

Vec3 nearestCentre(const Cylinder& cylinder, Ball ball) {
  const Vec3 middle = (cylinder.base + cylinder.top) / 2, axis = (cylinder.top - cylinder.base) / height(cylinder);
  const double along = dot(ball.centre - middle, axis), mostAlong = play(height(cylinder) / 2, ball.radius);
  const Vec3 across = ball.centre - middle - axis * along;
  const double mostAcross = play(cylinder.radius, ball.radius);
  return middle + axis * std::clamp(along, -mostAlong, mostAlong) +
         across * (norm(across) > mostAcross ? mostAcross / norm(across) : 1);
}

Vec3 alongAxis(int axis, double length) {
  Vec3 step;
  step[axis] = length;
  return step;
}

std::optional<Vec3> wayOutOf(Ball obstacle, Ball ball) {
  const Vec3 apart = ball.centre - obstacle.centre;
  return norm(apart) > 0 ? apart * ((ball.radius + obstacle.radius) / norm(apart) - 1) : Vec3{};
}

std::optional<Vec3> wayOutOf(const SolidObstacle& obstacle, Ball ball, double deepest, double largest) {
  // The range must reach the surface from inside, but a long one is dear.
  const Solid& solid = *obstacle.solid;
  const double range = std::min(deepest, solid.volume() > 0 ? 2 * solid.radius() : 0) + 1.01 * largest;
  const Vec3 own = obstacle.pose.inverse() * ball.centre;
  const double distance = solid.distanceTo(own, range), nudge = 1e-3 * ball.radius;
  if (distance >= ball.radius * (1 - kRounding)) return {};
  Vec3 slope;
  for (int axis = 0; axis < 3 && nudge > 0; ++axis)
    slope[axis] = (solid.distanceTo(own + alongAxis(axis, nudge), range) - distance) / nudge;
  return obstacle.pose.attitude * slope * (ball.radius - distance);
}

/// Whether a ball that goes from `from` along a unit vector meets the solid. Each step is one that skips no surface.
bool meets(const Solid& solid, Vec3 from, Vec3 direction, double radius) {
  const double longestStep = solid.radius() / 20 + radius;  // many short looks cost less than a few far ones
  for (Vec3 at = from; dot(at, direction) < 0 || norm(at) < solid.radius() + radius;) {
    const double distance = solid.distanceTo(at, longestStep);
    if (distance < radius / 2) return true;
    at += direction * distance;
  }
  return false;
}

}  // namespace

void checkWidth(const std::variant<Box, Cylinder>& region, double radius) {
  const double widest = std::visit([](const auto& shape) { return largestRadius(shape); }, region);
  if (widest >= radius * (1 - kRounding)) return;
  throw Error("the region has room for a radius of {:.6g}, not {:.6g}; widen it or use smaller particles", widest,
              radius);
}

Room::Room(const PackingOrder& order, std::span<const Ball> obstacles, std::span<const HalfSpace> walls,
           std::span<const SolidObstacle> solids)
    : region_(order.region), largest_(order.largest), walls_(walls) {
  checkWidth(region_, largest_);
  std::map<int, std::pair<std::vector<Ball>, std::vector<const SolidObstacle*>>> classes;
  const auto add = [&](Ball bound, const SolidObstacle* solid) {
    auto& [bounds, held] = classes[std::max(std::ilogb(bound.radius / largest_), -1)];
    bounds.push_back(bound), held.push_back(solid);
  };
  for (const Ball& obstacle : obstacles) add(obstacle, nullptr);
  for (const SolidObstacle& one : solids) {
    add({one.pose.position, one.solid->radius()}, &one);
    if (one.isContainer) container_ = &one;
  }
  for (const auto& [size, members] : classes) obstacles_.push_back({{members.first, largest_}, members.second});
}

bool Room::contains(Ball ball) const {
  if (container_ == nullptr) return true;
  const Vec3 own = container_->pose.inverse() * ball.centre;
  const auto isWalled = [&](int axis) {
    return meets(*container_->solid, own, alongAxis(axis, 1), ball.radius) &&
           meets(*container_->solid, own, alongAxis(axis, -1), ball.radius);
  };
  const bool alongX = isWalled(0), alongY = isWalled(1);
  return alongX == alongY ? alongX : isWalled(2);
}

/// A grid cannot grow, so those of like size are merged, as a binary counter carries.
void Room::occupy(Ball ball) {
  std::vector<Ball> balls{ball};
  for (; !occupants_.empty() && occupants_.back().size() <= balls.size(); occupants_.pop_back())
    std::ranges::copy(occupants_.back().byCell(), std::back_inserter(balls));
  occupants_.emplace_back(balls, largest_);
}

double Room::freeVolume(double radius, Random& random) const {
  constexpr int kPoints = 4096, kTries = 16;
  const auto estimate = [&](const auto& shape) {
    int free = 0;
    for (int i = 0; i < kPoints; ++i) {
      const Vec3 point = randomCentre(shape, 0, random);
      Ball ball{point, radius};
      const auto ballFitsHere = [&] {
        ball.centre = nearestCentre(shape, {point + inCube(random) * radius, radius});
        return !wayOut(ball);
      };
      int tries = wayOut({point, 0}) ? 0 : kTries;
      while (tries > 0 && !ballFitsHere()) --tries;
      if (tries > 0 && contains(ball)) ++free;
    }
    return volume(shape) * free / kPoints;
  };
  return std::visit(estimate, region_);
}

std::optional<Vec3> Room::anywhere(double radius, Random& random, int tries) const {
  for (int i = 0; i < tries; ++i) {
    const Vec3 centre = std::visit([&](const auto& shape) { return randomCentre(shape, radius, random); }, region_);
    if (!wayOut({centre, radius}) && contains({centre, radius})) return centre;
  }
  return {};
}

std::optional<Vec3> Room::near(Ball ball, Vec3 shift) const {
  constexpr int kTries = 8;
  constexpr double kOvershoot = 1.5;
  const Vec3 from = std::exchange(ball.centre, ball.centre + shift);
  for (int i = 0; i < kTries; ++i) {
    ball.centre = std::visit([&](const auto& shape) { return nearestCentre(shape, ball); }, region_);
    const std::optional<Vec3> way = wayOut(ball, norm(ball.centre - from));
    if (!way) return ball.centre;
    ball.centre += *way * kOvershoot;
  }
  return {};
}

std::optional<Vec3> Room::wayOut(Ball ball, double deepest) const {
  for (const HalfSpace& wall : walls_) {
    const double depth = ball.radius - dot(ball.centre - wall.point, wall.normal);
    if (depth > kRounding * ball.radius) return wall.normal * depth;
  }
  std::optional<Vec3> way;
  for (const SizeClass& one : obstacles_) {
    const auto leave = [&](uint32_t index) {
      way = one.solids[index] != nullptr ? wayOutOf(*one.solids[index], ball, deepest, largest_)
                                         : wayOutOf(one.bounds[index], ball);
      return way.has_value();
    };
    if (one.bounds.anyOverlapping(ball, leave)) return way;
  }
  for (const BallGrid& grid : occupants_) {
    if (grid.anyOverlapping(ball, [&](uint32_t index) { return way = wayOutOf(grid[index], ball), true; })) break;
  }
  return way;
}

}  // namespace pawl

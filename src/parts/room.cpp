#include "parts/room.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>

#include "base/error.hpp"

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

}  // namespace

Room::Room(const PackingOrder& order, std::span<const Ball> obstacles, std::span<const HalfSpace> walls)
    : region_(order.region), walls_(walls) {
  const double widest = std::visit([](const auto& shape) { return largestRadius(shape); }, region_);
  if (widest < order.largest * (1 - kRounding)) {
    throw Error("the region has room for a radius of {:.6g}, not {:.6g}; widen it or use smaller particles", widest,
                order.largest);
  }
  std::map<int, std::vector<Ball>> classes;
  for (const Ball& obstacle : obstacles)
    classes[std::max(std::ilogb(obstacle.radius / order.largest), -1)].push_back(obstacle);
  for (const auto& [size, members] : classes) obstacles_.emplace_back(members, order.largest);
}

double Room::freeVolume(double radius, Random& random) const {
  constexpr int kPoints = 4096, kTries = 16;
  const auto estimate = [&](const auto& shape) {
    int free = 0;
    for (int i = 0; i < kPoints; ++i) {
      const Vec3 point = randomCentre(shape, 0, random);
      const auto ballFitsHere = [&] {
        return !wayOut({nearestCentre(shape, {point + inCube(random) * radius, radius}), radius});
      };
      int tries = wayOut({point, 0}) ? 0 : kTries;
      while (tries > 0 && !ballFitsHere()) --tries;
      if (tries > 0) ++free;
    }
    return volume(shape) * free / kPoints;
  };
  return std::visit(estimate, region_);
}

std::optional<Vec3> Room::anywhere(double radius, Random& random) const {
  constexpr int kTries = 100'000;
  for (int i = 0; i < kTries; ++i) {
    const Vec3 centre = std::visit([&](const auto& shape) { return randomCentre(shape, radius, random); }, region_);
    if (!wayOut({centre, radius})) return centre;
  }
  return {};
}

std::optional<Vec3> Room::near(Ball ball) const {
  constexpr int kTries = 8;
  constexpr double kOvershoot = 1.5;
  for (int i = 0; i < kTries; ++i) {
    ball.centre = std::visit([&](const auto& shape) { return nearestCentre(shape, ball); }, region_);
    const std::optional<Vec3> way = wayOut(ball);
    if (!way) return ball.centre;
    ball.centre += *way * kOvershoot;
  }
  return {};
}

std::optional<Vec3> Room::wayOut(Ball ball) const {
  for (const HalfSpace& wall : walls_) {
    const double depth = ball.radius - dot(ball.centre - wall.point, wall.normal);
    if (depth > kRounding * ball.radius) return wall.normal * depth;
  }
  std::optional<Vec3> way;
  for (const BallGrid& grid : obstacles_) {
    const auto leave = [&](uint32_t index) {
      const Vec3 apart = ball.centre - grid[index].centre;
      way = norm(apart) > 0 ? apart * ((ball.radius + grid[index].radius) / norm(apart) - 1) : Vec3{};
      return true;
    };
    if (grid.anyOverlapping(ball, leave)) break;
  }
  return way;
}

}  // namespace pawl

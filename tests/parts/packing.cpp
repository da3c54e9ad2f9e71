#include "parts/packing.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <numbers>
#include <string>

#include "base/error.hpp"

namespace pawl {
namespace {

constexpr double kRounding = 1e-9;
constexpr Box kCube{{0, 0, 0}, {30, 30, 30}};

PackingOrder order(std::variant<Box, Cylinder> region, double smallest, double largest,
                   std::optional<size_t> count = {}) {
  return {region, smallest, largest, count, 1, 1'000'000};
}

double volume(const std::vector<Ball>& balls) {
  double sum = 0;
  for (const Ball& ball : balls) sum += 4 * std::numbers::pi / 3 * std::pow(ball.radius, 3);
  return sum;
}

double clearance(const Box& box, Ball ball) {
  double least = HUGE_VAL;
  for (int axis = 0; axis < 3; ++axis) {
    const auto [low, high] = std::minmax({box.corner[axis], box.opposite[axis]});
    least = std::min({least, ball.centre[axis] - low, high - ball.centre[axis]});
  }
  return least - ball.radius;
}

double clearance(const Cylinder& cylinder, Ball ball) {
  const double height = norm(cylinder.top - cylinder.base);
  const Vec3 axis = (cylinder.top - cylinder.base) / height, offset = ball.centre - cylinder.base;
  return std::min({dot(offset, axis), height - dot(offset, axis), cylinder.radius - norm(cross(offset, axis))}) -
         ball.radius;
}

/// Packs, and checks each ball against everything else.
std::vector<Ball> checkedPack(const PackingOrder& wanted, const std::vector<Ball>& obstacles = {},
                              const std::vector<HalfSpace>& walls = {}) {
  const std::vector<Ball> balls = pack(wanted, obstacles, walls);
  if (wanted.count) CHECK(balls.size() == *wanted.count);
  double least = HUGE_VAL;
  std::vector<Ball> others = obstacles;
  for (const Ball& ball : balls) {
    least = std::min(least, std::visit([&](const auto& shape) { return clearance(shape, ball); }, wanted.region));
    for (const HalfSpace& wall : walls)
      least = std::min(least, dot(ball.centre - wall.point, wall.normal) - ball.radius);
    for (const Ball& other : others)
      least = std::min(least, norm(ball.centre - other.centre) - ball.radius - other.radius);
    others.push_back(ball);
  }
  CHECK(least >= -kRounding);
  CHECK(std::ranges::all_of(balls, [](const Ball& ball) { return isFinite(ball.centre); }));
  return balls;
}

std::string refusal(const PackingOrder& wanted, const std::vector<Ball>& obstacles = {}) {
  try {
    pack(wanted, obstacles, {});
  } catch (const Error& error) {
    return error.message();
  }
  return "";
}

TEST_CASE("without a count, balls take up 0.3 of the free volume") {
  const auto near = [](double value) { return doctest::Approx(value).epsilon(0.06); };
  CHECK(volume(checkedPack(order(kCube, 0.7, 1))) == near(0.3 * 27000));
  CHECK(volume(checkedPack(order(Cylinder{{5, 5, 5}, {-5, 25, 25}, 12}, 1, 1))) ==
        near(0.3 * std::numbers::pi * 144 * 30));
  CHECK(volume(checkedPack(order(kCube, 1, 1), {}, {{{15, 15, 15}, {0.6, 0, 0.8}}})) == near(0.3 * 13500));
  CHECK(volume(checkedPack(order(kCube, 1, 1), {{{15, 15, -1e6}, 1e6 + 10}})) == near(0.3 * 18000));
}

TEST_CASE("a count is met up to a solid fraction of 0.5") {
  CHECK(volume(checkedPack(order(kCube, 1, 1, 3223))) >= 13500);
  CHECK(volume(checkedPack(order(Cylinder{{0, 0, 0}, {20, 10, 20}, 12}, 1, 1, 1621))) >=
        0.5 * std::numbers::pi * 144 * 30);
}

TEST_CASE("radii stay uniform in a dense packing with a wide range") {
  const std::vector<Ball> balls = checkedPack(order(Box{{20, 0, 20}, {0, 20, 0}}, 0.1, 1, 3400));
  for (int third = 0; third < 3; ++third) {
    const auto isIn = [&](const Ball& ball) {
      return static_cast<int>(std::floor((ball.radius - 0.1) / 0.3)) == third;
    };
    CHECK(std::abs(std::ranges::count_if(balls, isIn) - 1133) < 90);
  }
}

TEST_CASE("a few balls spread over the whole of a huge region") {
  const std::vector<Ball> balls = checkedPack(order(Box{{-1e6, -1e6, -1e6}, {1e6, 1e6, 1e6}}, 1e-3, 1e-3, 400));
  for (int axis = 0; axis < 3; ++axis) {
    CHECK(std::abs(std::ranges::count_if(balls, [&](const Ball& ball) { return ball.centre[axis] > 5e5; }) - 100) < 30);
  }
}

TEST_CASE("a region may be exactly one ball across") {
  checkedPack(order(Box{{0, 0, 0.1}, {6, 6, 0.3}}, 0.1, 0.1, 800), {}, {{{0, 0, 0.1}, {0, 0, 1}}});
  checkedPack(order(Cylinder{{0, 0, 0}, {0, 60, 80}, 1}, 1, 1, 35));
  CHECK(checkedPack(order(Box{{0, 0, 0}, {2, 2, 2}}, 1, 1)).size() == 1);
}

TEST_CASE("balls keep clear of obstacles of every size") {
  std::vector<Ball> obstacles = pack(order(Box{{0, 0, 0}, {30, 30, 15}}, 0.5, 2), {}, {});
  std::ranges::copy(pack(order(kCube, 1e-6, 1e-3, 300), {}, {}), std::back_inserter(obstacles));
  obstacles.push_back({{-1000, 15, 15}, 1003});
  checkedPack(order(kCube, 0.5, 1, 2000), obstacles);
}

TEST_CASE("the seed decides the packing") {
  const auto same = [](const Ball& a, const Ball& b) { return a.centre == b.centre && a.radius == b.radius; };
  PackingOrder wanted = order(kCube, 1, 2);
  const std::vector<Ball> first = pack(wanted, {}, {});
  CHECK(std::ranges::equal(first, pack(wanted, {}, {}), same));
  wanted.seed = 2;
  CHECK_FALSE(std::ranges::equal(first, pack(wanted, {}, {}), same));
}

TEST_CASE("too many balls are refused with a number that fits") {
  for (const size_t count : {140, 500'000}) {
    const Box box{{0, 0, 0}, {10, 10, 10}};
    const std::string message = refusal(order(box, 1, 1, count));
    const size_t about = message.find("about ");
    REQUIRE(about != std::string::npos);
    CHECK(checkedPack(order(box, 1, 1, std::stoul(message.substr(about + 6)))).size() > 90);
  }
}

TEST_CASE("an order that cannot be met says why") {
  CHECK(refusal(order(kCube, 1e-9, 1e-9)).find("limit of 1000000") != std::string::npos);
  CHECK(refusal(order(kCube, 1, 16)).starts_with("the region has room for a radius of 15, not 16"));
  CHECK(refusal(order(Cylinder{{1, 1, 1}, {1, 1, 1}, 5}, 1, 1)).starts_with("the region has room for a radius of 0"));
  CHECK(refusal(order(kCube, 2, 1)).starts_with("the radii run from 2 to 1"));
  CHECK(refusal(order(kCube, 1, 1), {{{0, 0, 0}, 100}}).starts_with("other bodies leave no room"));
}

}  // namespace
}  // namespace pawl

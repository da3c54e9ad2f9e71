// Every shape is dropped on every shape, each turned at random.

#include <doctest/doctest.h>

#include <array>
#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace pawl::test {
namespace {

struct Row {
  std::string_view name, arguments;  // of CREATE OBJECT; all are about 0.1 across
  bool isConvex, canMove = true;
  std::string_view before;
};

constexpr auto kShapes = std::to_array<Row>({
    {"sphere", "SPHERE, 0, 0, 0, 0.04", true},
    {"cuboid", "CUBOID, 0, 0, 0, 0.1, 0.07, 0.05", true},
    {"cylinder", "CYLINDER, 0, 0, 0, 0, 0, 0.09, 0.035", true},
    {"capsule", "CAPSULE, 0, 0, 0, 0, 0, 0.06, 0.025", true},
    {"cone", "CONE, 0, 0, 0, 0, 0, 0.09, 0.04", true},
    {"frustum", "FRUSTUM, 0, 0, 0, 0, 0, 0.06, 0.05, 0.02", true},
    {"ellipsoid", "ELLIPSOID, 0, 0, 0, 0.06, 0.04, 0.025", true},
    {"tube", "TUBE, 0, 0, 0, 0, 0, 0.06, 0.04, 0.015", false},
    {"tube segment", "TUBE_SEGMENT, 0, 0, 0, 0, 0, 0.06, 0.06, 0.035, 2.5", false},
    {"torus", "TORUS, 0, 0, 0, 0.035, 0.02", false},
    {"torus segment", "TORUS_SEGMENT, 0, 0, 0, 0.04, 0.02, 3.5", false},
    {"prism", "PRISM, hook, 0.05", false},
    {"revolved", "REVOLVED, spool", false},
    {"mesh", "MESH, \"star.obj\"", false},
    {"compound", "COMPOUND, bar, knob, pin", false, true,
     "CREATE OBJECT (bar, CUBOID, -0.04, -0.015, -0.015, 0.04, 0.015, 0.015)\n"
     "CREATE OBJECT (knob, SPHERE, 0.04, 0, 0, 0.03)\n"
     "CREATE OBJECT (pin, CYLINDER, -0.03, 0, -0.04, -0.03, 0, 0.04, 0.02)\n"},
    {"plane", "PLANE, 0, 0, 0, 0, 0, 1", true, false},
    {"sheet", "MESH, \"roof.obj\", FIXED = TRUE", false, false},
    {"formula", "SURFACE, swell, -0.5, -0.5, 0.5, 0.5", false, false},
});

const std::string kPrelude = kSi + R"(
FUNCTION swell(x, y) = 0.01 * COS(30 * x + 1) * COS(20 * y + 2)
CREATE ELEMENT (hook, POLYGON, 7)
DATA (0, 0, 0, 0.1, 0, 0, 0.1, 0.03, 0, 0.03, 0.03, 0, 0.03, 0.08, 0, 0, 0.08, 0, 0, 0, 0)
IMPORT COLLECTION_LINE_ARC (spool, FILENAME, "spool.txt")
)";

void furnish(const Sandbox& sandbox) {
  sandbox.write("spool.txt",
                "LINE\n-0.05, 0\n0.03, 0\nLINE\n0.03, 0\n0.03, 0.04\n"
                "ARC\n0, 0.08\n-0.03, 0.04\n0.03, 0.04\nARC\n0, 0\n-0.03, 0.04\n-0.05, 0\n");
  sandbox.write(
      "star.obj",
      "v .06 0 0\nv .02 .02 0\nv 0 .05 0\nv -.05 0 0\nv -.01 -.015 0\nv 0 -.06 0\nv 0 0 .04\nv 0 0 -.03\n"
      "f 1 2 7\nf 2 3 7\nf 3 4 7\nf 4 5 7\nf 5 6 7\nf 6 1 7\nf 2 1 8\nf 3 2 8\nf 4 3 8\nf 5 4 8\nf 6 5 8\nf 1 6 8\n");
  sandbox.write(
      "roof.obj",
      "v -.5 -.5 .1\nv .5 -.5 -.1\nv .5 .5 .1\nv -.5 .5 -.1\nv .01 .02 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
}

std::string making(const Row& shape, std::string_view name) {
  std::string text = fmt::format("{}CREATE OBJECT ({}, {})\n", shape.before, name, shape.arguments);
  if (!shape.canMove) return text;
  return text + fmt::format(
                    "TRANSLATE OBJECT ({0}, ABSOLUTE, 0, 0, 0)\n"
                    "ROTATE OBJECT ({0}, 0, 0, 0, RANDOM(-3, 3), RANDOM(-3, 3), RANDOM(-3, 3))\n",
                    name);
}

/// Calls check(dropped, other, results) for the macro that goes on from `a` above `b`.
template <class Check>
void forEachPair(std::string_view rest, Check check) {
  Sandbox sandbox;
  sandbox.options.overwrites = true;
  furnish(sandbox);
  int seed = 0;
  for (size_t i = 0; kShapes[i].canMove; ++i) {
    for (const Row& other : std::span(kShapes).subspan(i)) {
      INFO(kShapes[i].name, " on ", other.name);
      const Reply reply = sandbox.run(
          fmt::format("{}LET case = {}\nSET SEED (case)\n{}{}TRANSLATE OBJECT (a, RELATIVE, 0.001, 0.002, 0.17)\n{}",
                      kPrelude, ++seed, making(kShapes[i], "a"), making(other, "b"), rest));
      CHECK_MESSAGE(reply.status == 0, reply.err);
      if (reply.status == 0) check(kShapes[i], other, sandbox.summary()["results"]);
    }
  }
}

TEST_CASE("every pair of shapes bounces with the set restitution, and keeps its momentum") {
  // An impulse J along the normal of a single point takes J u (1 - e) / 2 from the energy, where u is the approach.
  constexpr std::string_view kBounce = R"(
SET CONTACT (LINEAR, STIFFNESS = 1e8, RESTITUTION = 0.6, FRICTION = 0)
SET PROPERTY (a, VELOCITY, 0, 0, -1)
LET start = ENERGY()
LET linear = MOMENTUM()
LET angular = ANGULAR_MOMENTUM()
RUN (0.3, UNTIL = MAX_OVERLAP() > 0)
EXPECT (REACHED())
RUN (0.01, UNTIL = MAX_OVERLAP() <= 0)
RESULT (bounce, 1 + 2 * (ENERGY() - start) / (MASS(a) * (VELOCITY.Z(a) + 1)))
RESULT (drift, (MOMENTUM() - linear).ABS + (ANGULAR_MOMENTUM() - angular).ABS)
)";
  forEachPair(kBounce, [](const Row& a, const Row& b, const nlohmann::json& results) {
    // Where one is hollow, a second point may join in, and the formula is then only a guide.
    CHECK(std::abs(results["bounce"].get<double>() - 0.6) < (a.isConvex && b.isConvex ? 0.015 : 0.12));
    if (b.canMove) CHECK(results["drift"].get<double>() < 1e-9);
  });
}

TEST_CASE("solids that are placed in each other are refused") {
  constexpr std::string_view kOverlap = "start with an overlap";
  checkRefused(kSi + "CREATE OBJECT (a, TUBE, 0, 0, 0, 0, 0, 2, 1.5, 1.4)\n",
               {{"CREATE OBJECT (b, TUBE, 1, 0, 0, 1, 0, 2, 1.5, 1.4)\nRUN (1)", kOverlap},
                {"CREATE OBJECT (b, SPHERE, 1.45, 0, 1, 0.01)\nRUN (1)", kOverlap},
                {"CREATE OBJECT (b, CUBOID, -3, -3, -3, 3, 3, 3)\nRUN (1)", kOverlap},
                {"CREATE OBJECT (b, PLANE, 0, 0, 5, 0, 0, 1)\nRUN (1)", kOverlap}});
}

// A constant pull towards the other stands in for a weight, which would roll it off.
const std::string kPulled = R"(
SET PROPERTY (b, FIXED, TRUE)
LET pull = 100 * MASS(a)
CREATE FIXPOINT (below, 0, 0, -0.005)
CREATE SPRING (weight, a, below, POSITION(a), POSITION(below), TENSION = pull)
FUNCTION height() = ENERGY() / pull + DISTANCE(a, below)
LET start = height()
TRACK (gain, height() / start - 1)
)";

TEST_CASE("no pair of shapes gains energy, even without damping") {
  forEachPair(
      kPulled + R"(
SET CONTACT (LINEAR, STIFFNESS = 1e8, RESTITUTION = 1, FRICTION = 0)
RUN (0.2, METHOD = EXPLICIT)
RESULT (most, MAX_OF(gain))
)",
      // The integrator's own error within an impact of 8 steps is up to 4%.
      [](const Row&, const Row&, const nlohmann::json& results) { CHECK(results["most"].get<double>() < 0.04); });
}

TEST_CASE("every pair of shapes comes to rest, under the three laws in turn") {
  forEachPair(kPulled + R"(
CREATE MATERIAL (soft, YOUNG_MODULUS = 2e9)
SET PROPERTY (a, MATERIAL, soft)
IF MOD(case, 3) == 0
  SET CONTACT (HERTZ)
ELSE IF MOD(case, 3) == 1
  SET CONTACT (LINEAR, STIFFNESS = 3e7)
ELSE
  SET CONTACT (HYSTERETIC, STIFFNESS = 3e7)
END IF
SET CONTACT (FRICTION = 0.6, ROLLING_FRICTION = 0.3)
RUN (3, UNTIL = TIME > 0.1 AND VELOCITY.ABS(a) + 0.05 * ANGULAR_VELOCITY.ABS(a) < 1e-4, HELD_FOR = 0.02, METHOD = EXPLICIT)
EXPECT (REACHED())
EXPECT (MAX_OF(gain) < 1e-6)
EXPECT (CONTACT_FORCE.ABS(a) / pull, 1, 0.01)
)",
              [](const Row&, const Row&, const nlohmann::json&) {});
}

}  // namespace
}  // namespace pawl::test

// What actuators and cylinders refuse. Their physics is tested by the macros in tests/physics.

#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using namespace pawl::test;

namespace {

const std::string kEnds = " (ram, ball, GROUND, 0, 0, 0, -1, 0, 0, ";

}  // namespace

TEST_CASE("an actuator needs one command, a strength, and a stroke that it is built within") {
  checkRefused(kBall + "CREATE ACTUATOR" + kEnds,
               {{"MAX_FORCE = 1)", "give either LENGTH or SPEED"},
                {"MAX_FORCE = 1, LENGTH = 1, SPEED = 1)", "give either LENGTH or SPEED"},
                {"SPEED = 1)", "give MAX_FORCE, or STIFFNESS"},
                {"SPEED = 1, MAX_FORCE = 1, MIN_LENGTH = 1, MAX_LENGTH = 1)", "longer than MIN_LENGTH, 1 m"},
                {"SPEED = 1, MAX_FORCE = 1, MIN_LENGTH = 2)", "1 m apart, but its stroke begins at 2 m"},
                {"SPEED = 2 * TENSION(ram), MAX_FORCE = 1)", "filter it through a STATE"}});
  checkRefused(kBall, {{"CREATE ACTUATOR (ram, ball, GROUND, 0, 0, 0, 0, 0, 0, SPEED = 1, MAX_FORCE = 1)",
                        "both ends are at one point"}});
}

TEST_CASE("a cylinder needs its sizes, and they must agree") {
  checkRefused(kBall + "CREATE PNEUMATIC_CYLINDER" + kEnds,
               {{"STROKE = 1)", "needs its BORE"},
                {"BORE = 0.1)", "needs its STROKE"},
                {"BORE = 0.1, STROKE = 1, ROD = 0.1)", "the rod fills the bore"},
                {"BORE = 0.1, STROKE = 1, VALVE_A = 0)", "needs its CONDUCTANCE"},
                {"BORE = 0.1, STROKE = 1, VALVE_A = 2, CONDUCTANCE = 1e-8)", "from 0 to 1"},
                {"BORE = 0.1, STROKE = 0.2, CLOSED_LENGTH = 0.5)", "its stroke ends at 0.7 m"}});
  checkRefused(kBall + "CREATE HYDRAULIC_CYLINDER" + kEnds,
               {{"BORE = 0.1, STROKE = 1, VALVE_B = 0)", "needs its RATED_FLOW"}});
}

TEST_CASE("actuators and cylinders may be sized from a result, which a rehearsal does not know") {
  for (const char* made : {"ACTUATOR (ram, ball, GROUND, POSITION(ball), -1, 0, 0, SPEED = x, MAX_FORCE = x, "
                           "MIN_LENGTH = x, MAX_LENGTH = 3 * x, MAX_SPEED = x)",
                           "PNEUMATIC_CYLINDER (ram, ball, GROUND, POSITION(ball), -1, 0, 0, BORE = x / 10, "
                           "STROKE = x, VALVE_A = x / 2, CONDUCTANCE = x * 1e-8, SUPPLY_PRESSURE = x * 1e6)",
                           "HYDRAULIC_CYLINDER (ram, ball, GROUND, POSITION(ball), -1, 0, 0, BORE = x / 100, "
                           "ROD = x / 200, STROKE = x, CLOSED_LENGTH = 1.5 * x, PRESSURE_A = x * 1e5)"}) {
    checkHolds(kBall + "RUN (1)\nLET x = 1 * POSITION.X(ball)\nCREATE " + made +
               "\nRUN (1e-4)\nEXPECT (LENGTH(ram), 2, 1e-3)");
  }
}

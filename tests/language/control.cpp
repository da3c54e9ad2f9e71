// What laws, states and control blocks refuse, and how a run with them fails.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace pawl::test {
namespace {

const std::string kBob = kSi + "CREATE OBJECT (bob, POINT_MASS, 1, 0, 0, 1, VELOCITY = (-1, 0, 0))\n";

/// Each macro follows kBob, and fails in its run with status 3.
void checkFails(std::initializer_list<Case> cases) {
  for (const auto& [macro, expected] : cases) {
    CAPTURE(macro);
    const Reply reply = Sandbox().run(kBob + std::string(macro));
    CHECK(reply.status == 3);
    checkContains(reply.err, expected);
  }
}

TEST_CASE("bad laws are refused at their place") {
  checkRefused(
      kBob, {{"CREATE FORCE (f, bob, 1, 0, 0, FORCE = (late, 0, 0))\nSTATE late = 1", "3:41: error: late has no value"},
             {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = TIME)", "write it as (x, y, z)"},
             {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = (2[mm] + POSITION.X(bob), 0, 0))", "found a length"},
             {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = (RANDOM(0, 1), 0, 0))", "is not live"},
             {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = CHOOSE(TIME < 9, (1, 0, 0), 0))", "both sides"},
             {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = (DT, 0, 0))", "means nothing here"},
             {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = POSITION(EACH))", "EACH is the body at hand"},
             {"CREATE FORCE (f, bob, 1, 0, 0, MOMENT = (1, 0, 0))", "does not turn"},
             {"CREATE SPRING (s, bob, bob, 1, 0, 0, 0, 0, 0)", "both ends are on bob"},
             {"CREATE SPRING (s, bob, GROUND, 1, 0, 0, 0, 0, 0, TENSION = TENSION(s))", "the very TENSION"},
             {"CREATE SPRING (s, bob, GROUND, 1, 0, 0, 0, 0, 0, CURVE = 3)", "name of a function or a curve"},
             {"CREATE OBJECT (top, RIGID, 0, 0, 0, MASS = 1)", "needs MASS = m and INERTIA"},
             {"SET MOTION (bob, POSITION = (TIME, 0, 0))", "puts bob at (0, 0, 0), but it is at (1, 0, 0)"},
             {"SET MOTION (bob, POSITION = POSITION(bob) + (TIME, 0, 0))", "take that with LET first"},
             {"SET MOTION (bob, POSITION = (1, ENERGY(), 0))", "cannot differentiate ENERGY"},
             {"FUNCTION f(x) = x * TIME\nPRINT (INTEGRAL(f, 0, 1))", "its argument alone"},
             {"PRINT (POLY345(1, 0, 1))", "a length above 0"},
             {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = ACCELERATION(bob) / 2)\nRUN (1, METHOD = ADAPTIVE)",
              "3:1: error: METHOD"}});
}

TEST_CASE("bad states and blocks are refused at their place") {
  checkRefused(kBob + "STATE s = 0\nLET v = 0\n",
               {{"LET s = 1", "s is a STATE"},
                {"SET VALUE (v = 1)", "it is no STATE"},
                {"SET VALUE (s)", "expected SET VALUE (target = value)"},
                {"SET VALUE (s = (1, 2, 3))", "expected a number"},
                {"SET VALUE (ENERGY() = 1)", "this cannot be set"},
                {"SET VALUE (RADIUS(bob) = 1)", "is no sphere"},
                {"SET RATE (VELOCITY(bob), (1, 0, 0))", "only a STATE"},
                {"STOP", "put it in a WHEN block"},
                {"WHEN s > 1\n  LET v = v + 1\nEND WHEN", "6:7: error: v was set outside this block"},
                {"WHEN s > 1\n  RECORD (x, s)\nEND WHEN", "cannot be made during a run"},
                {"WHEN s > 1\n  SET PROPERTY (bob, MASS, (s, 0, 0))\nEND WHEN", "found a vector"},
                {"WHEN POSITION(bob)\nEND WHEN", "expected a number"},
                {"WHEN s > 1", "never closed"},
                {"CONTROLSYSTEM c\n  WHILE s < 1\n  END WHILE\nEND CONTROLSYSTEM", "cannot wait for the run"},
                {"CONTROLSYSTEM c\n  FOR i = 1 TO s\n  END FOR\nEND CONTROLSYSTEM", "bounds cannot change"},
                {"CONTROLSYSTEM c\n  SET VALUE (s = 1)\nRUN (1)", "close the block with END first"},
                {"CONTROLSYSTEM c\nCONTROLSYSTEM d\nEND CONTROLSYSTEM", "cannot stand in a control system"},
                {"RUN (1000[day])\nCONTROLSYSTEM c (EVERY = 1)\n  SET VALUE (s = 1[mm] + 1[s] * s / s + TIME)",
                 "do not go together"}});
}

TEST_CASE("a law that is not finite fails the run at the operation that gave it") {
  for (const std::string method : {"ADAPTIVE", "EXPLICIT"}) {
    const std::string run = "\nRUN (3, METHOD = " + method + ")";
    checkFails(
        {{"CREATE FORCE (f, bob, 1, 0, 0, FORCE = (0, 2 * SQRT(POSITION.X(bob)), 0))" + run, "3:48: error: at time 1"},
         {"STATE s = 0\nSET RATE (s, 1 / s)" + run, "4:14: error: at time 0 s: the rate of s is not finite: division"},
         {"STATE s = 1\nCONTROLSYSTEM c (EVERY = 1)\nSET VALUE (s = LOG(1.5 - TIME))\nEND CONTROLSYSTEM" + run,
          "5:16: error: at time 2 s"},
         {"CREATE OBJECT (twin, POINT_MASS, 1, 0, 0, 1)\nSET GRAVITATION (ALL)" + run, "SOFTENING"}});
  }
}

TEST_CASE("a run that cannot be made says why") {
  const std::string spring = "CREATE SPRING (s, bob, GROUND, 1, 0, 0, -9, 0, 0, STIFFNESS = 1e6)\n";
  checkFails({{spring + "RUN (1, MAX_CYCLES = 100)", "has taken 100 steps"},
              {spring + "RUN (1, STEP = 0.0021)", "whose limit is 0.002 s"},
              {spring + "RUN (1, STEP = 0.02, METHOD = ADAPTIVE)", "unstable for the motion of bob"},
              {"CREATE DAMPER (d, bob, GROUND, 1, 0, 0, -9, 0, 0, C1 = 1000)\nRUN (1, STEP = 0.0011)",
               "whose limit is 0.001 s"},
              {"STATE s = 1\nSET RATE (s, s^2)\nRUN (2)", "at time 1 s: the rate of s cannot be followed"},
              {"CREATE FORCE (f, bob, 1, 0, 0, FORCE = (-SIGN(VELOCITY.X(bob)), 0, 0))\nRUN (2, METHOD = ADAPTIVE)",
               "3:42: error: at time 1 s: this switches back and forth"},
              {"STATE s = 0\nWHEN TIME > 1\nSET VALUE (s = 1)\nEND WHEN\nWHEN s == 3\nSET VALUE (s = 1)\nEND WHEN\n"
               "WHEN s == 2\nSET VALUE (s = 3)\nEND WHEN\nWHEN s == 1\nSET VALUE (s = 2)\nEND WHEN\nRUN (2)",
               "without end"}});
}

TEST_CASE("what cannot be followed faithfully is named") {
  const auto errorsOf = [](const std::string& text) { return Sandbox().run(kBob + text).err; };
  checkContains(
      errorsOf("CREATE FORCE (f, bob, 0, 0, 0, FORCE = (1 - 2 * MASS(bob) * ACCELERATION.X(bob), 0, 0))\nRUN (1)"),
      "put an added mass into");
  checkContains(errorsOf("CONTROLSYSTEM c (EVERY = 1e-12)\nSTOP\nEND CONTROLSYSTEM\nRUN (100)"),
                "check the unit of its EVERY");
  checkContains(errorsOf("CREATE CURVE (c, LINEAR, 0, 1, 3000, 0, X_UNIT = 1[1/min])\nPRINT (c(5[rad/s]))"), "[rpm]");
  for (const std::string_view method : {"ADAPTIVE", "EXPLICIT"}) {
    const auto moved = [&](std::string_view law) {
      return errorsOf(
          fmt::format("LET start = POSITION(bob)\nSET MOTION (bob, POSITION = start + ({}, 0, 0))\n"
                      "RUN (2, METHOD = {})",
                      law, method));
    };
    checkContains(moved("0.1 * STEP(TIME - 1)"), "jump by 0.1 m");
    CHECK(moved("MAX(TIME - 1, 0)^3 + ABS(SIN(7 * TIME))").empty());
  }
}

TEST_CASE("WHEN logs each firing, and its statements report the values of that instant") {
  const Sandbox sandbox;
  checkPrints(sandbox.run(kBob + "WHEN MOD(TIME, 1) >= 0.25\n  PRINT (\"at\", POSITION(bob))\nEND WHEN\nRUN (2)"),
              "at (0.75, 0, 0)\nat (-0.25, 0, 0)");
  checkContains(sandbox.read("out/events.csv"), "\n0.25,when,,,,,,3\n1.25,when,,,,,,3\n");
}

TEST_CASE("--control adds a file's control systems to a sonar model, which --until runs") {
  Sandbox sandbox;
  sandbox.write("spin.txt",
                "CONTROLSYSTEM Spinner\r\n-- a steady moment\r\nSET VALUE(MOMENT_FORCE_EXT.Z(o1)=2.0E-7)\r\n"
                "WHEN ANGLE.Z(o1) > 1\r\nRESULT (t, TIME)\r\nEND WHEN");
  sandbox.options.input.controls = {sandbox.path("spin.txt")};
  sandbox.options.input.until = "10[ms]";
  const std::string model = "CREATE OBJECT (O1, SPHERE, 0, 0, 0, 1, MASS = 6.25)";
  REQUIRE(sandbox.run(model).status == 0);
  CHECK(sandbox.summary()["results"]["t"].get<double>() == doctest::Approx(5000).epsilon(1e-9));

  sandbox.write("spin.txt", "SET VALUE(MOMENT_FORCE_EXT.Z(o1)=2.0E-7)");
  checkRefused(sandbox.run(model), "holds no control system");
}

TEST_CASE("laws, states and blocks in a merged file work in that file's units") {
  const Sandbox sandbox;
  sandbox.write("part.macro", R"(
CREATE OBJECT (O1, POINT_MASS, 100, 0, 0, 1000)
CREATE SPRING (coil, O1, GROUND, 100, 0, 0, -900, 0, 0, STIFFNESS = 4e-9, LENGTH = 900 + 0 * TIME)
STATE path = 0[cm]
SET RATE (path, ABS(VELOCITY.X(O1)))
STATE ticks = 0
CONTROLSYSTEM count (EVERY = 1e5)
  LET gain = DT
  SET VALUE (ticks = ticks + gain / 1e5)
END CONTROLSYSTEM
WHEN TIME > 1.5e6
  SET PROPERTY (O1, VELOCITY, 1e-10 * TIME, 0, 0)
  STOP
END WHEN)");
  checkHolds(kSi + R"(
MERGE MODEL ("part.macro", NAME = part)
RUN (2)
EXPECT (POSITION.X(part.O1), COS(3), 1e-6)
EXPECT (VELOCITY.X(part.O1), 1.5, 1e-9)
EXPECT (part.path, 1 - COS(3), 1e-6)
EXPECT (part.ticks, 16, 1e-9))",
             sandbox);
}

}  // namespace
}  // namespace pawl::test

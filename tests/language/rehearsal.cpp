// What is found before the first RUN, and what must be left to the real run.

#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using namespace pawl::test;

namespace {

const std::string kAfterRun = kBall + "RUN (1)\n";

}  // namespace

TEST_CASE("a fault after a long RUN is reported before it starts") {
  checkRefused(kBall + "RUN (1000[day])\n",
               {{"CREATE OBJECT (b, SPHERE, 5, 0, 0, -1)", "above 0"},
                {"CREATE FIXPOINT (ball, 0, 0, 0)", "already exists"},
                {"PRINT (POSITION.X(ball) + 2[s])", "do not go together"},
                {"PRINT (POSITION(ball) + 1)", "expected a vector"},
                {"FOR i = 1 TO 3\nRUN (1)\nRESULT (r, i)\nEND FOR", "already a result"},
                {"DELETE OBJECT (ball)\nRUN (1)\nPRINT (MASS(ball))", "has been deleted"},
                {"TRACK (x, TIME)\nPRINT (MAX_OF(x))", "has not been through a RUN"},
                {"CREATE CLUSTER (c)\nIMPORT PARTICLES (c, FILENAME, \"none.csv\")", "cannot read"},
                {"IF TIME > 0\nSET PROPERTY (ball, DENSITY, 5[mm])\nEND IF", "found a length"},
                {"IF TIME > 0\nPRINT (1)\nEND IF\nPRINT (1 / 0)", "division by zero"},
                {"RUN (1, HELD_FOR = 1)", "add an UNTIL"},
                {"RECORD (x, TIME)\nRUN (1, RECORD_EVERY = 1e-12)", "lengthen RECORD_EVERY"},
                {"BEGIN GROUP g", "never closed"}});
}

TEST_CASE("a change that depends on results does not hide the faults after it") {
  checkRefused(kAfterRun + "SET PROPERTY (ball, VELOCITY, -VELOCITY(ball))\n",
               {{"RESULT (r, 1)\nRESULT (r, 2)", "already a result"},
                {"LET r = -1\nCREATE OBJECT (b, SPHERE, 5, 0, 0, r)", "above 0"},
                {"CREATE FIXPOINT (ball, 0, 0, 0)", "already exists"}});
}

TEST_CASE("a second filling does not hide the faults after it") {
  checkRefused(kAfterRun + "CREATE CLUSTER (c)\nFILL CLUSTER (c, BOX, 2, 2, 2, 3, 3, 3, 0.1, 0.1)\n",
               {{"TRACK (height, POSITION.Y(c))\nRUN (1)\nPRINT (MAX_OF(hieght))", "did you mean height?"},
                {"IMPORT PARTICLES (c, FILENAME, \"none.csv\")", "cannot read"}});
}

TEST_CASE("the rehearsal leaves no trace") {
  const std::string draws = "LET a = RANDOM(0, 1)\nPRINT (a, RANDOM(0, 1))\n";
  CHECK(Sandbox().run(kAfterRun + draws).out == Sandbox().run(kBall + draws).out);
  checkPrints(
      kBall,
      {{"LET n = 0\nRUN (1)\nLET n = n + 1\nTRANSLATE OBJECT (ball, RELATIVE, 0, 1, 0)\nPRINT (n, POSITION.Y(ball))",
        "1 1"}});
}

TEST_CASE("flow that depends on results is left to the run") {
  checkPrints(
      kAfterRun,
      {{"WHILE TIME < 3\nRUN (1)\nEND WHILE\nPRINT (TIME)", "3"},
       {"LET n = 0\nWHILE n < 3\nRUN (1)\nIF TIME > 0\nLET n = n + 1\nEND IF\nEND WHILE\nPRINT (n)", "3"},
       {"IF TIME > 5\nRESULT (r, 1 / 0)\nELSE\nRESULT (r, 2)\nEND IF\nPRINT (CHOOSE(TIME > 5, 1 / 0, 2))", "2"},
       {"IF TIME > 0\nTRACK (x, TIME)\nEND IF\nRUN (1)\nPRINT (MAX_OF(x))", "2"},
       {"IF TIME > 0\nLET v = (1, 2, 3)\nEND IF\nCREATE OBJECT (b, SPHERE, v, 0.1)\nPRINT (CROSS(v, v).X, POSITION(b))",
        "0 (1, 2, 3)"},
       {"IF TIME > 0\nBEGIN GROUP g\nEND IF\nCREATE OBJECT (b, SPHERE, 5, 5, 5, 1)\nEND GROUP\nPRINT (COUNT(g))", "1"},
       {"IF TIME > 0\nDELETE OBJECT (ball)\nEND IF\nLET ball = 3\nPRINT (ball + 1)", "4"},
       {"LET k = 0\nPROCEDURE p()\nLET GLOBAL k = 1\nEND PROCEDURE\nIF TIME > 0\nCALL p()\nEND IF\nPRINT (1 / k)", "1"},
       {"PROCEDURE p(out)\nLET GLOBAL out = 2\nEND PROCEDURE\nIF TIME > 0\nCALL p(z)\nEND IF\nPRINT (z)", "2"},
       {"LET a[1] = 0\nLET a[ROUND(TIME)] = 5\nPRINT (1 / a[1])", "0.2"},
       {"CREATE OBJECT (b[ROUND(TIME)], SPHERE, 4, 4, 4, 1)\nPRINT (RADIUS(b[1]))", "1"},
       {"CREATE CLUSTER (c)\nFILL CLUSTER (c, BOX, 2, 2, 2, 3, 3, 3, 0.1, 0.1, COUNT = 5)\nPRINT (RADIUS(c[5]))",
        "0.1"},
       {"FOR i = 1 TO ROUND(TIME)\nRESULT (r, 1)\nEND FOR\nPRINT (i)", "1"},
       {"PROCEDURE p(n)\nIF n > 0\nCALL p(n - 1)\nELSE\nPRINT (n)\nEND IF\nEND PROCEDURE\nCALL p(3 * TIME)", "0"}});
}

TEST_CASE("no component of a measured vector is known in advance") {
  checkPrints(kBall + "SET PROPERTY (ball, VELOCITY, 1, 2, 4)\nTRACK (v, VELOCITY(ball))\nRUN (1)\n",
              {{"PRINT (1 / VELOCITY.X(ball))", "1"},
               {"PRINT (1 / VELOCITY.Y(ball))", "0.5"},
               {"PRINT (1 / MAX_OF(v).Z)", "0.25"},

               {"IF POSITION.Y(ball) > 1\nLET high = 1\nEND IF\nPRINT (high)", "1"}});
}

TEST_CASE("a name may pass to another kind of item, depending on results") {
  checkPrints(kAfterRun, {{"IF TIME > 0\nDELETE OBJECT (ball)\nCREATE CLUSTER (ball)\nEND IF\nADD PARTICLE (ball, 9, "
                           "9, 9, 1)\nPRINT (COUNT(ball))",
                           "1"}});
}

TEST_CASE("a variable that only a skipped block sets leaves its name free") {
  checkPrints(kAfterRun, {{"IF TIME > 5\nLET b = 1\nEND IF\nCREATE FIXPOINT (b, 0, 0, 0)\nPRINT (b)", "b"}});
}

TEST_CASE("a recorded loop may wait for a body to fall") {
  checkPrints(kBall + "SET GRAVITY (0, -10, 0)\nRECORD (p, POSITION(ball))\n",
              {{"RUN (1)\nWHILE POSITION.Y(ball) > -19\nRUN (0.5)\nEND WHILE\nPRINT (TIME)", "2"}});
}

TEST_CASE("a local array may be started depending on results") {
  checkPrints(
      kAfterRun,
      {{"PROCEDURE p()\nIF TIME > 0\nLET x[1] = 2\nEND IF\nPRINT (x[1])\nLET x[2] = 3\nEND PROCEDURE\nCALL p()", "2"}});
}

TEST_CASE("a live expression may hold literals") {
  checkPrints(
      kBall,
      {{"RUN (1, UNTIL = TIME > 0.5)\nPRINT (REACHED(), ROUND(1000 * TIME))", "1 500"},
       {"TRACK (t, 2 * TIME)\nRUN (1)\nPRINT (MAX_OF(t))", "2"},
       {"TRACK (p, CHOOSE(TIME > 0.5, VELOCITY(ball), (0, 0, 0)))\nRUN (1)\nPRINT (MIN_OF(p).X, MAX_OF(p).X)", "0 1"}});
}

TEST_CASE("a live expression keeps the values that its variables had") {
  checkPrints(
      kBall,
      {{"LET k = 2\nFUNCTION f(t) = k * t\nTRACK (t, f(TIME))\nLET k = 100\nRUN (1)\nPRINT (MIN_OF(t), MAX_OF(t))",
        "0 2"}});
}

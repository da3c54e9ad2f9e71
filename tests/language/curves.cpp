#include <doctest/doctest.h>
#include <fmt/core.h>

#include "support/sandbox.hpp"

using namespace pawl::test;

namespace {

const std::string kSheet = "Bench test\nt [ms];Force (kN);U [V]\n\n0;0;1\n100;1,5;2\n300;0,5;4\n";
const std::string kFromSheet = "CREATE CURVE (c, LINEAR, FILENAME = \"c.csv\", Y_COLUMN = \"force\")\n";

}  // namespace

TEST_CASE("a curve's columns are chosen by heading or number, and have units") {
  const Sandbox box;
  box.write("c.csv", kSheet);
  box.write("bare.csv", ",0,0,0\n,2,4,4\n");
  checkHolds(kSi + kFromSheet + R"(EXPECT (c(0.2[s]), 1000[N], 1e-9)
CREATE CURVE (u, LINEAR, FILENAME = "c.csv", X_COLUMN = 3, X_UNIT = 1, Y_COLUMN = 1)
EXPECT (u(3), 0.2[s], 1e-15)
CREATE CURVE (q, QUADRATIC, FILENAME = "bare.csv", X_UNIT = 1[ms], Y_UNIT = 1[cm])
EXPECT (q(1.5[ms]), 2.25[cm], 1e-15)
CREATE CURVE (h, HARMONIC, FILENAME = "bare.csv")
EXPECT (h(1), 4 * SIN(4), 1e-13))",
             box);
}

TEST_CASE("a table that could be misread is refused at its line") {
  struct Misfit {
    std::string_view table, options, expected;
  };
  for (const auto& [table, options, expected] : std::initializer_list<Misfit>{
           {"x,y\n0,0\n2,1\n1,2\n", "", "c.csv:4:1: error: x falls from 2 to 1"},
           {"0,5,7,5\n1,0,8,5\n", "", "c.csv:1:1: error: the table has 4 columns of numbers; choose one with Y_COLUMN"},
           {"1\n2\n", "", "needs 2 columns"},
           {kSheet, ", Y_COLUMN = 3", "give Y_UNIT = 1"},
           {kSheet, ", Y_COLUMN = 4", "its number from 1 to 3"},
           {kSheet, ", Y_COLUMN = \"F\"", "no column F; expected t, Force or U"},
           {kSheet, ", Y_COLUMN = 2, X_UNIT = 1[s]", "states its unit, and X_UNIT gives another"}}) {
    const Sandbox box;
    box.write("c.csv", table);
    checkRefused(box.run(fmt::format("{}CREATE CURVE (c, LINEAR, FILENAME = \"c.csv\"{})", kSi, options)), expected);
  }
}

TEST_CASE("a curve from a file may be read to its last row, and no further") {
  for (const std::string_view method : {"ADAPTIVE", "EXPLICIT"}) {
    for (const std::string_view use :
         {"CREATE FORCE (f, ball, 0, 0, 0, FORCE = (c(TIME), 0, 0))", "RECORD (area, INTEGRAL(c, 0, TIME))",
          "SET MOTION (ball, VELOCITY = (c(TIME) / 1[kg/s], 0, 0))"}) {
      const Sandbox box;
      box.write("c.csv", kSheet);
      const std::string run = fmt::format("RUN (0.1, METHOD = {})\n", method);
      const std::string macro = fmt::format("{0}{1}{2}\n{3}{3}{3}", kBall, kFromSheet, use, run);
      CAPTURE(macro);
      CHECK(box.run(macro).err == "");
      const Reply past = box.run(macro + run);
      CHECK(past.status == 3);
      checkContains(past.err, "outside its range of 0 to 0.3 s; add points, or give it OUTSIDE");
    }
  }
  const Sandbox box;
  box.write("c.csv", kSheet);
  checkRefused(box.run(kSi + kFromSheet + "PRINT (INTEGRAL(c, -1, 0.1))"), "the curve c is read at");
}

TEST_CASE("a merged file's curves keep their meaning in other units") {
  const Sandbox box;
  box.write("part.macro", R"(SET UNITS (mm_kg_s)
CREATE CURVE (c, QUADRATIC, 0, 0, 0, 10[mm], 100[mN], 20)
CREATE CURVE (m, MIRROR, c, 10)
CREATE CURVE (d, DERIVATIVE, c)
CREATE CURVE (a, INTEGRAL, c, FROM = 3)
CREATE CURVE (s, SEQUENCE, c, 5, C1, c, 5)
CREATE CURVE (bare, LINEAR, 0, 0, 10, 100)
EXPECT ((m(14), s(8), bare(2)) / 1[mN], (36, 64, 20) / 1[mN], 1e-9))");
  checkHolds(kSi + R"(MERGE MODEL ("part.macro", NAME = p)
EXPECT (VALUE_AT(p.m, 14[mm]), 36[mN], 1e-15)
EXPECT (VALUE_AT(p.d, 4[mm]), 8[N/m], 1e-12)
EXPECT (VALUE_AT(p.a, 6[mm]), 63[uJ], 1e-17))",
             box);
}

TEST_CASE("a live integral of a long table") {
  const Sandbox box;
  std::string table;
  for (int row = 0; row <= 100'000; ++row) table += fmt::format("{},{}\n", row, row % 2);
  box.write("c.csv", table);
  checkHolds(kSi + R"(CREATE CURVE (c, LINEAR, FILENAME = "c.csv", X_UNIT = 1[ms])
RECORD (area, INTEGRAL(c, 0, TIME))
RUN (100, RECORD_EVERY = 0.01)
CREATE CURVE (recorded, LINEAR, SERIES = area)
EXPECT (recorded(100), 50, 1e-10))",
             box);
}

TEST_CASE("bad curves are refused") {
  checkRefused(kBall + "FUNCTION late(x) = x * TIME\n",
               {{"CREATE CURVE (c, LINEAR, 0, 0, 2, 1, 1, 2)", "main.macro:4:38: error: x falls from 2 to 1"},
                {"CREATE CURVE (c, LINEAR, 1, 0, 1, 1, 1, 2)", "third point at x = 1"},
                {"CREATE CURVE (c, LINEAR, 0, 0, 1)", "too few arguments: expected a number for y"},
                {"CREATE CURVE (c, LINEAR)", "no points"},
                {"CREATE CURVE (c, LINEAR, 0, 0, FILENAME = \"c.csv\")", "two sets of points"},
                {"CREATE CURVE (c, LINEAR, 0, 0, Y_COLUMN = 2)", "picks a column of a file"},
                {"CREATE CURVE (c, LINEAR, 0[s], 0, 1[m], 1)", "main.macro:4:35"},
                {"CREATE CURVE (c, LINEAR, 1[s], 0, X_UNIT = 1[ms])", "gives it another"},
                {"CREATE CURVE (c, LINEAR, 1, 0, OUTSIDE = REPEAT)", "no length to repeat"},
                {"CREATE CURVE (c, CUBIC, 0, 0)", "expected CONSTANT, LINEAR"},
                {"CREATE CURVE (c, HARMONIC, 1, 2[mm], 0)", "the order is frequency, phase, amplitude"},
                {"CREATE CURVE (c, MIRROR, late, 1)", "depends on its argument alone"},
                {"CREATE CURVE (c, SEQUENCE, SIN, 1, FILLET, COS, 1)", "add FILLET_LENGTH"},
                {"CREATE CURVE (c, SEQUENCE, SIN, 1, C0, COS)", "too few arguments"},
                {"CREATE CURVE (c, SEQUENCE, SIN, 1, C1, SQRT, 1)", "no finite slope at the start"},
                {"RECORD (height, 1)\nRUN (1)\nCREATE CURVE (c, LINEAR, SERIES = hieght)", "did you mean height?"},
                {"RECORD (h, 1)\nCREATE CURVE (c, LINEAR, SERIES = h)", "no samples yet"}});
}

TEST_CASE("a hopeless integral ends with its reason") {
  checkRefused(kSi + "FUNCTION pole(x) = 1 / x\nFUNCTION wild(x) = SIN(1 / x)\n",
               {{"PRINT (INTEGRAL(pole, 0, 1))", "no finite value"},
                {"PRINT (INTEGRAL(pole, -1, 2))", "no finite value"},
                {"PRINT (INTEGRAL(TAN, 0, 2))", "no finite value"},
                {"PRINT (INTEGRAL(SQRT, -1, 1))", "not a finite number"},
                {"PRINT (INTEGRAL(wild, 0, 1))", "too many waves or corners"},
                {"PRINT (INTEGRAL(FLOOR, 0, 1e15))", "too many waves or corners"}});
}

// Properties that must hold for any input, tried on seeded random ones.

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <sstream>

#include "support/sandbox.hpp"

using namespace pawl::test;

namespace {

/// Text with only the brackets that precedence calls for.
struct Formula {
  enum Level : uint8_t { Or, And, Comparison, Sum, Product, Sign, Power, Atom };

  std::string text;
  double value;
  Level level = Atom;

  std::string at(int least) const { return level >= least ? text : '(' + text + ')'; }
};

Formula randomFormula(std::mt19937& random, int depth) {
  if (depth == 0) {
    const double number = static_cast<double>(random() % 40) / 4;
    return random() % 4 == 0 ? Formula{"x", 1.5} : Formula{fmt::format("{}", number), number};
  }
  const Formula a = randomFormula(random, depth - 1), b = randomFormula(random, static_cast<int>(random() % depth));
  const double x = a.value, y = b.value;
  const auto infix = [&](const char* sign, Formula::Level level, double value) {
    const int left = level == Formula::Comparison ? level + 1 : level;
    return Formula{a.at(left) + sign + b.at(level + 1), value, level};
  };
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  const Formula forms[] = {
      infix(" + ", Formula::Sum, x + y),
      infix(" - ", Formula::Sum, x - y),
      infix(" * ", Formula::Product, x * y),
      infix(" / ", Formula::Product, x / y),
      infix(" < ", Formula::Comparison, truth(x < y)),
      infix(" AND ", Formula::And, truth(x != 0 && y != 0)),
      infix(" OR ", Formula::Or, truth(x != 0 || y != 0)),
      {a.at(Formula::Atom) + "^" + b.at(Formula::Power), y == 2 ? x * x : std::pow(x, y), Formula::Power},
      {"-" + a.at(Formula::Power), -x, Formula::Sign},
      {"SIN(" + a.text + ")", std::sin(x)},
      {"MAX(" + a.text + ", " + b.text + ")", std::max(x, y)},
      {"(" + a.text + ", " + b.text + ", 0).Y", y}};
  const Formula& chosen = forms[random() % std::size(forms)];
  return std::abs(chosen.value) < 1e6 ? chosen : a;
}

}  // namespace

TEST_CASE("random expressions agree with C++") {
  std::mt19937 random(1);
  std::string macro = kSi + "LET x = 1.5\n";
  for (int k = 0; k < 500; ++k) {
    const Formula formula = randomFormula(random, 5);
    macro += fmt::format("EXPECT ({}, {}, 0)\n", formula.text, formula.value);
  }
  checkHolds(macro);
}

TEST_CASE("a model gives the same answer in every system of units") {
  for (const char* law : {"LINEAR", "LINEAR, STIFFNESS = 200[kN/m]", "HERTZ"}) {
    std::vector<double> reference;
    for (const char* system : {"m_kg_s", "mm_kg_s", "cm_g_s", "cm_g_us", "in_lbf_s", "ft_lbf_s"}) {
      const Reply reply = Sandbox().run(fmt::format(R"(SET UNITS ({})
        SET GRAVITY (0, -9.81[m/s^2], 0)
        SET CONTACT ({}, RESTITUTION = 0.6)
        CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 1, 0)
        CREATE OBJECT (ball, SPHERE, 0, 3[cm], 0, 10[mm], MATERIAL = NYLON, VELOCITY = (0.5[m/s], 0, 0))
        RUN (100[ms])
        PRINT (POSITION.X(ball) / 1[m], POSITION.Y(ball) / 1[m], ANGULAR_VELOCITY.Z(ball) / 1[rpm], ENERGY() / 1[J]))",
                                                    system, law));
      INFO(std::string(system), ", ", std::string(law), ": ", reply.err);
      std::istringstream printed(reply.out);
      std::vector<double> values;
      for (double value = 0; printed >> value;) values.push_back(value);
      REQUIRE(values.size() == 4);
      if (reference.empty()) reference = values;
      for (size_t k = 0; k < values.size(); ++k) CHECK(values[k] / reference[k] == doctest::Approx(1).epsilon(1e-6));
    }
  }
}

// A mutant may ask for a run of any length, so these are checked and rehearsed, but not run.
TEST_CASE("mutated text is accepted or refused with a place") {
  const std::string original = kBall + R"(PARAMETER n = 3
FUNCTION f(a, b) = CHOOSE(a < b, SQRT(b), -a^2)
PROCEDURE row(name, y)
  FOR i = 1 TO n STEP 1
    CREATE OBJECT (name[i], SPHERE, (i, y, 0), 5[mm], MATERIAL = GLASS)
  END FOR
END PROCEDURE
BEGIN GROUP g
CALL row(bead[1], f(1, 4))
END GROUP
CREATE CLUSTER (c, DENSITY = 2[g/cm^3])
ADD PARTICLE (c, 5, 5, 5, 0.1)
CREATE MARKER (m, ball, 0, 0.1, 0)
SET CONTACT (HERTZ, FRICTION = 0.2, BETWEEN = g, AND_WITH = c)
RECORD (p, POSITION(m)) -- a comment
TRACK (v, VELOCITY.X(c[1]))
RUN (1, UNTIL = POSITION(ball).X > n)
IF REACHED() AND NOT MAX_OF(v) == 0
  DELETE OBJECT (bead[1][2])
ELSE
  PRINT ("missed", TIME)
END IF
ROTATE OBJECTGROUP (g, 0, 0, 0, 0, 30[deg], 0)
EXPECT (MASS(g), 1, 1e-3)
)";
  const Sandbox sandbox;
  REQUIRE(sandbox.check(original).status == 0);
  const std::string_view scraps[] = {"(",      ")",         "[",   "]",  ",",     "\"",     "\n",   "--",
                                     "=",      ".",         "-",   "0",  "1e308", "\xFF",   "END ", "ALL",
                                     "GROUND", "(1, 2, 3)", "[1]", ".X", "TIME",  {"\0", 1}};
  std::mt19937 random(2);
  for (int k = 0; k < 1500; ++k) {
    std::string text = original;
    for (auto edits = 1 + random() % 2; edits > 0; --edits) {
      const size_t at = random() % text.size(), from = random() % text.size(), length = random() % 12;
      switch (random() % 3) {
        case 0: text.erase(at, length); break;
        case 1: text.insert(at, text.substr(from, length)); break;
        default: text.replace(at, length % 3, scraps[from % std::size(scraps)]);
      }
    }
    const Reply reply = sandbox.check(text);
    INFO(text, reply.err);
    REQUIRE(reply.status <= 3);
    if (reply.status != 0) REQUIRE(contains(reply.err, "main.macro"));
  }
}

// Values, names and flow.

#include <doctest/doctest.h>

#include <set>

#include "expression/builtins.hpp"
#include "support/sandbox.hpp"

using namespace pawl::test;

TEST_CASE("numbers, operators, vectors and strings") {
  checkPrints(
      kSi,
      {{"PRINT (.5, 1.E3, +4, 2., 25e-2, 007)", "0.5 1000 4 2 0.25 7"},
       {"PRINT (-2^2, 2^3^2, 2^-1, 7 - 2 - 1, 8 / 4 / 2, 1 + 2 * 3, 3 - -1)", "-4 512 0.5 4 1 7 4"},
       {"PRINT (1 < 2, 2 < 2, 2 <= 2, 2 > 2, 2 >= 2, 1 == 1, 1 != 1, TRUE + TRUE, FALSE)", "1 0 1 0 1 1 0 2 0"},
       {"PRINT (2 AND 3, 0 OR 5, NOT 5, NOT 1 == 2, 1 OR 0 AND 0)", "1 1 0 1 1"},
       {"PRINT (0 AND 1 / 0, 1 OR 1 / 0, CHOOSE(1, 2, 1 / 0))", "0 1 2"},
       {"LET v = (3, 4, 12)\nPRINT (v.X, v.y, v.Z, v.ABS, (v * 2).X)", "3 4 12 13 6"},
       {"LET v = (1, 2, 3)\nPRINT (v + v, v - 2 * v, v / 2, -v)", "(2, 4, 6) (-1, -2, -3) (0.5, 1, 1.5) (-1, -2, -3)"},
       {R"(PRINT ("C:\new", "a -- b", "µ(", "a" == "a", "a" == "A"))", R"(C:\new a -- b µ( 1 0)"},
       {"-- a \"comment (\nPRINT (1, -- one\n  2) --two", "1 2"},
       {"LET a = 3\nPRINT (a --1\n)", "3"}});
  checkRefused(kSi, {{"LET a = 3\nPRINT (a--1)", "-- touches both sides"},
                     {"PRINT (1 / 0)", "division by zero"},
                     {"PRINT (SQRT(-1))", "not a finite number"},
                     {"PRINT (10^400)", "not a finite number"},
                     {"PRINT (MOD(1, 0))", "not a finite number"},
                     {"PRINT (CLAMP(1, 3, 2))", "low bound"},
                     {"PRINT ((1, 2, 3) * (1, 2, 3))", "DOT or CROSS"},
                     {"PRINT ((1, 2, 3) + 1)", "expected a vector, found a number"},
                     {"PRINT (SIN((1, 2, 3)))", "expected a number, found a vector"},
                     {"PRINT (\"a\" + 1)", "found a string"},
                     {"PRINT (SIN(1, 2))", "SIN"},
                     {"PRINT (\"abc)", "no closing quote"},
                     {"PRINT (1, (2\nPRINT (3)", "never closed"}});
}

TEST_CASE("every built-in function gives a known value") {
  const Case rows[] = {{"SIN(PI / 6)", "0.5"},
                       {"COS(60[deg])", "0.5"},
                       {"TAN(PI / 4)", "1"},
                       {"ASIN(0.5)", "PI / 6"},
                       {"ACOS(0.5)", "PI / 3"},
                       {"ATAN(-1)", "-PI / 4"},
                       {"ATAN2(1, -1)", "3 * PI / 4"},
                       {"SINH(LOG(2))", "0.75"},
                       {"COSH(LOG(2))", "1.25"},
                       {"TANH(LOG(2))", "0.6"},
                       {"SQRT(6.25)", "2.5"},
                       {"EXP(1)", "2.718281828459045"},
                       {"LOG(2)", "0.6931471805599453"},
                       {"LOG10(1000)", "3"},
                       {"ABS(-2)", "2"},
                       {"ABS((3, 0, -4))", "5"},
                       {"SIGN(-3)", "-1"},
                       {"SIGN(0)", "0"},
                       {"MIN(3, 1, 2)", "1"},
                       {"MAX(1, 3, 2)", "3"},
                       {"FLOOR(-1.5)", "-2"},
                       {"CEIL(-1.5)", "-1"},
                       {"ROUND(-2.5)", "-3"},
                       {"MOD(-1, 3)", "2"},
                       {"MOD(1, -3)", "-2"},
                       {"MOD(-0.5, 2)", "1.5"},
                       {"CLAMP(5, 1, 2)", "2"},
                       {"CLAMP(0, 1, 2)", "1"},
                       {"STEP(0)", "1"},
                       {"STEP(-1e-300)", "0"},
                       {"SIGMA(1.5, 1, 3, 4)", "0.625"},
                       {"SIGMA(9, 1, 3, 4)", "4"},
                       {"POLY345(0.5, 2, 512)", "53"},
                       {"POLY345(-1, 2, 512)", "0"},
                       {"CONST_ACC(0.5, 4, 6, 0.25, 0.75)", "0.25"},
                       {"CONST_ACC(2.5, 4, 6, 0.25, 0.75)", "4"},
                       {"CONST_ACC(3.5, 4, 6, 0.25, 0.75)", "5.75"},
                       {"DOT((1, 2, 3), (4, 5, 6))", "32"},
                       {"CROSS((1, 2, 3), (4, 5, 6))", "(-3, 6, -3)"},
                       {"CHOOSE(0, 1, 2)", "2"}};
  std::string macro = kSi + "STATE zero = 0\n", afterRun = "RUN (1)\n";
  std::set<std::string_view> called;
  int count = 0;
  for (const auto& [call, value] : rows) {
    macro += fmt::format("EXPECT ({}, {}, 1e-15)\n", call, value);
    std::string live(call);  // the same through a formula, with its first number made live
    live.insert(live.find_first_not_of('(', live.find('(')), "zero + ");
    macro += fmt::format("TRACK (live[{}], {})\n", count, live);
    afterRun += fmt::format("EXPECT (MAX_OF(live[{}]), {}, 1e-15)\n", count, value);
    ++count;
    called.insert(call.substr(0, call.find('(')));
  }
  checkHolds(macro + afterRun);
  for (const pawl::Builtin& builtin : pawl::builtins())
    CHECK_MESSAGE(called.contains(builtin.name), std::string(builtin.name));
}

TEST_CASE("RANDOM repeats itself for one seed, and is uniform") {
  const std::string draw = "PRINT (RANDOM(0, 1))\n";
  CHECK(Sandbox().run(kSi + draw).out == Sandbox().run(kSi + "SET SEED (1)\n" + draw).out);
  CHECK(Sandbox().run(kSi + draw).out != Sandbox().run(kSi + "SET SEED (2)\n" + draw).out);
  checkHolds(kSi + R"(LET sum = 0
    LET outside = 0
    FOR i = 1 TO 10000
      LET x = RANDOM(2, 4)
      LET sum = sum + x
      LET outside = outside + (x < 2 OR x > 4)
    END FOR
    EXPECT (sum / 10000, 3, 0.025)
    EXPECT (outside == 0))");
}

TEST_CASE("a macro from Windows reads like any other") {
  checkPrints("\xEF\xBB\xBF", {{"SET UNITS (m_kg_s)\r\n\tPRINT (1,\r\n2) -- é\r\n", "1 2"}});
  checkPrints("", {{"BEGIN SCRIPT demo\nSET UNITS (m_kg_s)\nPRINT (1)\nEND SCRIPT", "1"}});
}

TEST_CASE("names") {
  checkPrints(kSi,
              {{"create Object (BigBall, sphere, 0, 0, 0, 1, mass = 2)\nprint (BIGBALL, Mass(bigball))", "BigBall 2"},
               {"LET to = 2\nLET step = 1\nFOR e = step TO to STEP step\nPRINT (e, STEP(step))\nEND FOR", "1 1\n2 1"},
               {"LET print = 1\nLET run = 2\nLET global = 3\nPRINT (print + run + global)", "6"},
               {"LET mass = 2.5\nCREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 1, 0)\n"
                "CREATE OBJECT (sphere, SPHERE, 0, 5, 0, 1, MASS = mass)\nPRINT (MASS(sphere), FLOOR(mass), floor)",
                "2.5 2 floor"},
               {"LET a[1] = 1\nLET a[1, 2] = 2\nLET a[-1][0][3] = 3\nPRINT (a[1], a[1, 2], a[-1][0][1 + 2])", "1 2 3"},
               {"FOR i = 1 TO 3\nCREATE OBJECT (b[i], SPHERE, 3 * i, 0, 0, 1)\nEND FOR\n"
                "PRINT (b[2], POSITION.X(b[2]), POSITION(b[3]).X)",
                "b[2] 6 9"},
               {"CREATE OBJECT (O7, SPHERE, 0, 0, 0, 1)\nCREATE OBJECT (o7, SPHERE, 5, 0, 0, 2)\nPRINT (RADIUS(O7), "
                "COUNT(ALL))",
                "2 2"},
               {"LET x = 1\nRECORD (x, x)\nTRACK (x, x)\nRESULT (x, x)\nPRINT (x)", "1"}});
  checkRefused(kBall, {{"CREATE OBJECT (BALL, SPHERE, 5, 0, 0, 1)", "ball already exists"},
                       {"LET ball = 1", "share one set of names"},
                       {"LET a = 1\nCREATE FIXPOINT (a, 0, 0, 0)", "share one set of names"},
                       {"LET a[1.5] = 1", "whole number"},
                       {"LET a[1] = 1\nLET a[3] = 1\nPRINT (a[4])", "there are a[1] to a[3]"},
                       {"PRINT (a)\nLET a = 1", "no value at this point"},
                       {"RESULT (a, 1)\nRESULT (A, 2)", "already a result"},
                       {"RECORD (r, RANDOM(0, 1))", "not live"}});
  for (const char* word : {"let", "if", "else", "end", "for", "while", "and", "or", "not", "true", "false", "pi",
                           "time", "dt", "ground", "all", "selection"}) {
    checkRefused(Sandbox().run(kSi + "LET " + word + " = 1"), "reserved");
  }
}

TEST_CASE("FOR, WHILE and IF") {
  checkPrints(kSi,
              {{"FOR i = 3 TO 1 STEP -1\nPRINT (i)\nEND FOR", "3\n2\n1"},
               {"FOR x = 0 TO 0.3 STEP 0.1\nPRINT (x)\nEND FOR", "0\n0.1\n0.2\n0.3"},
               {"FOR i = 2 TO 1\nPRINT (i)\nEND FOR\nPRINT (0)", "0"},
               {"FOR i = 1 TO 2\nFOR j = i TO 2\nPRINT (i, j)\nEND FOR\nEND FOR", "1 1\n1 2\n2 2"},
               {"LET n = 1\nWHILE n < 100\nLET n = 3 * n\nEND WHILE\nPRINT (n)", "243"},
               {"FOR i = 1 TO 3\nIF i == 1\nPRINT (10)\nELSE IF i <= 2\nPRINT (20)\nELSE\nPRINT (30)\nEND IF\nEND FOR",
                "10\n20\n30"},
               {"IF (1 + 1) * 2 == 4\nIF 0\nPRINT (1)\nEND IF\nELSE\nPRINT (2)\nEND IF\nPRINT (3)", "3"}});
  checkRefused(kSi, {{"FOR i = 1 TO 2 STEP 0\nEND FOR", "cannot be 0"},
                     {"FOR i = 1 TO 2\nEND WHILE", "add END FOR"},
                     {"IF 1\nPRINT (1)", "add END IF"},
                     {"ELSE", "ELSE"},
                     {"IF 1\nELSE\nELSE\nEND IF", "main.macro:4:1"},
                     {"WHILE (1, 2, 3)\nEND WHILE", "found a vector"}});
}

TEST_CASE("procedures and functions") {
  checkPrints(
      kSi,
      {{"LET a = 1\nLET b = 2\nPROCEDURE p()\nLET a = 10 * b\nPRINT (a)\nEND PROCEDURE\nCALL p()\nPRINT (a)", "20\n1"},
       {"LET n = 1\nPROCEDURE p()\nLET GLOBAL n = n + 1\nEND PROCEDURE\nCALL p()\nCALL p()\nPRINT (n)", "3"},
       {"LET a = 1\nPROCEDURE p(x)\nLET x = x + 1\nPRINT (x)\nEND PROCEDURE\nCALL p(a)\nPRINT (a)", "2\n1"},
       {"CALL p(3)\nPROCEDURE p(n)\nLET own[1] = n\nIF n > 1\nCALL p(n - 1)\nEND IF\nPRINT (own[1])\nEND PROCEDURE",
        "1\n2\n3"},
       {"PROCEDURE row(name, y)\nFOR i = 1 TO 2\nCREATE OBJECT (name[i], SPHERE, 3 * i, y, 0, 1)\nEND FOR\nEND "
        "PROCEDURE\n"
        "FOR i = 1 TO 2\nCALL row(wire[i], 5 * i)\nEND FOR\nPRINT (POSITION(wire[2][1]))",
        "(3, 10, 0)"},
       {"FUNCTION f(n) = CHOOSE(n < 2, 1, n * f(n - 1))\nPRINT (f(10))", "3628800"},
       {"FUNCTION sin(x) = 2 * x\nFUNCTION Mass(a, b) = a + b\nPRINT (SIN(3), MASS(1, 2))", "6 3"},
       {"LET x = 1\nLET k = 2\nFUNCTION f(x) = k * x\nPRINT (f(5), x)", "10 1"}});
  checkRefused(kSi, {{"LET n = 1\nPROCEDURE p()\nLET n = n + 1\nEND PROCEDURE\nCALL p()", "LET GLOBAL n"},
                     {"PROCEDURE p()\nLET own = 1\nEND PROCEDURE\nCALL p()\nPRINT (own)", "main.macro:6:8"},
                     {"PROCEDURE p(a)\nEND PROCEDURE\nCALL p(1, 2)", "expected 1 argument for p, found 2"},
                     {"PROCEDURE p()\nCALL p()\nEND PROCEDURE\nCALL p()", "ends the recursion"},
                     {"FUNCTION f(x) = f(x) + 1\nPRINT (f(1))", "nest too deep"}});
}

TEST_CASE("a path is relative to the file that names it") {
  const Sandbox sandbox;
  sandbox.write("parts/a.macro", "LET a = 1\nINCLUDE (\"deep\\b.macro\")");
  sandbox.write("parts/deep/b.macro", "LET b = 2");
  sandbox.write("c.macro", "LET c = 3");
  checkPrints(sandbox.run(kSi + "INCLUDE (\"parts/a.macro\")\nINCLUDE (\"D:\\old\\c.macro\")\nPRINT (a, b, c)"),
              "1 2 3");
  checkContains(sandbox.read("out/run.log"), "has a drive letter");
  checkRefused(sandbox.run(kSi + "INCLUDE (\"none.macro\")"), "cannot read \"none.macro\"");
  checkRefused(sandbox.run(kSi + "INCLUDE (\"main.macro\")"), "already being included");
  sandbox.write("other.macro", "SET UNITS (mm_kg_s)");
  checkRefused(sandbox.run(kSi + "INCLUDE (\"other.macro\")"), "in the macro's units");
}

TEST_CASE("--set overrides a PARAMETER") {
  const auto with = [](std::vector<std::string> settings) {
    Sandbox sandbox;
    sandbox.options.input.settings = std::move(settings);
    return sandbox.run(kSi +
                       "PARAMETER size = 1[m]\nPARAMETER twice = 2 * size\nPARAMETER v = (1, 2, 3)\n"
                       "PARAMETER file = \"a\"\nLET fixed = 1\nPRINT (twice, v, file)");
  };
  checkPrints(with({}), "2 (1, 2, 3) a");
  checkPrints(with({"SIZE=5[mm]", "v=(4, 5, 2 * 3)", "file=my data.csv"}), "0.01 (4, 5, 6) my data.csv");
  checkPrints(with({"size=-3", "file=\"b=c\""}), "-6 (1, 2, 3) b=c");
  for (const auto& [setting, report] : {Case{"sise=1", "did you mean size?"},
                                        {"fixed=2", "no PARAMETER named fixed"},
                                        {"size", "NAME=VALUE"},
                                        {"size=", "expected a value"},
                                        {"size=2[s]", "do not go together"},
                                        {"size=5mm", "5[mm]"},
                                        {"v=1", "expected a vector"},
                                        {"size=big", "big"}}) {
    checkRefused(with({std::string(setting)}), report);
  }
  checkRefused(with({"size=1", "Size=2"}), "twice");
}

TEST_CASE("--until runs a sonar macro, in cm_g_us") {
  const std::string sonar = "CREATE OBJECT (O1, SPHERE, 0, 0, 0, 1)\nPRINT (1[m], 1[ms])\n";
  Sandbox sandbox;
  checkContains(sandbox.run(sonar).err, "give --until");
  checkRefused(sandbox.run(sonar + "RUN (1)"), "SET UNITS");
  sandbox.options.input.until = "2[ms]";
  checkPrints(sandbox.run(sonar), "100 1000");
  checkContains(sandbox.read("out/summary.json"), "\"time\": 2000");
  checkRefused(sandbox.run(kBall + "RUN (1)"), "without a RUN");
  sandbox.options.input.until = "1[m]";
  checkRefused(sandbox.run(sonar), "expected a time");
}

TEST_CASE("literals are converted to each system") {
  for (const auto& [system, si] : {Case{"m_kg_s", "1, 1, 1, 1"},
                                   {"mm_kg_s", "1000, 1, 1, 1000"},
                                   {"cm_g_s", "100, 1000, 1, 1e5"},
                                   {"cm_g_us", "100, 1000, 1e6, 1e-7"},
                                   {"in_lbf_s", "39.37007874, 0.005710147155, 1, 0.2248089431"},
                                   {"ft_lbf_s", "3.280839895, 0.06852176586, 1, 0.2248089431"}}) {
    checkHolds(fmt::format(R"(SET UNITS ({})
      PROCEDURE compare(metre, kilogram, second, newton)
        EXPECT ((1[m] / metre, 1[kg] / kilogram, 1[s] / second), (1, 1, 1), 1e-9)
        EXPECT (1[N] / newton, 1, 1e-9)
      END PROCEDURE
      CALL compare({})
      CREATE OBJECT (ball, SPHERE, 0, 0, 0, 1[m])
      EXPECT (MASS(ball) / 1[kg], 7850 * 4 / 3 * PI, 1e-8)
      EXPECT (180[deg], PI, 1e-15))",
                           system, si));
  }
}

TEST_CASE("a definite mismatch of dimensions is refused") {
  checkPrints(kSi, {{"PRINT (5[mm] + 2, 2[m] * 3 + 1[s], SQRT(4[m^2]) + 1[m], 6[m] / 2[s] + 1[m/s])", "2.005 7 3 4"}});
  checkRefused(kBall, {{"PRINT (5[mm] + 2[s])", "a length and a time"},
                       {"LET a = 1[m] * 1[m]\nPRINT (a < 1[m])", "an area and a length"},
                       {"PRINT ((1[m], 1[s], 0))", "do not go together"},
                       {"PRINT (SIN(2[m]))", "do not go together"},
                       {"PRINT (MAX(MASS(ball), 1[N]))", "a mass and a force"},
                       {"EXPECT (POSITION.X(ball), 1[m], 1[s])", "do not go together"},
                       {"SET PROPERTY (ball, DENSITY, 5[mm])", "found a length"},
                       {"SET GRAVITY (0, -9.81[m/s], 0)", "found a speed"},
                       {"PRINT (5[MM])", "did you mean mm?"},
                       {"PRINT ((2)[mm])", "a unit follows only a number"},
                       {"SET UNITS (m_kg_s)", "before any other statement"}});
  checkRefused("", {{"SET UNITS (m_kg_sec)", "m_kg_s"}});
}

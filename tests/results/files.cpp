// The output folder and its text files. results.h5 is read by the tests in tests/cli.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

using namespace pawl::test;
using Json = nlohmann::json;

namespace {

std::string numbered(int number) { return kBall + fmt::format("RUN (1)\nRESULT (n, {})\n", number); }

int numberIn(const Sandbox& sandbox, const std::string& folder) {
  return sandbox.summary(folder).at("results").at("n");
}

}  // namespace

TEST_CASE("earlier results are moved aside, unless they are to be overwritten") {
  Sandbox sandbox;
  for (const int number : {1, 2, 3}) REQUIRE(sandbox.run(numbered(number)).status == 0);
  CHECK(numberIn(sandbox, "out.1") == 1);
  CHECK(numberIn(sandbox, "out.2") == 2);
  CHECK(numberIn(sandbox, "out") == 3);
  for (const std::string file : {"run.log", "events.csv", "results.h5"}) CHECK(sandbox.has("out.1/" + file));
  sandbox.options.overwrites = true;
  REQUIRE(sandbox.run(numbered(4)).status == 0);
  CHECK(numberIn(sandbox, "out") == 4);
  CHECK_FALSE(sandbox.has("out.3"));
  CHECK_FALSE(contains(sandbox.read("out/run.log"), "n = 3"));
}

TEST_CASE("what is not pawl's is never touched") {
  for (const bool overwrites : {false, true}) {
    for (const char* file : {"out/notes.txt", "out/run.log/inside", "out"}) {
      Sandbox sandbox;
      sandbox.options.overwrites = overwrites;
      sandbox.write(file, "mine");
      checkRefused(sandbox.run(numbered(1)), "choose another --out");
      CHECK(sandbox.read(file) == "mine");
    }
  }
}

TEST_CASE("a refused macro leaves earlier results as they are") {
  Sandbox sandbox;
  sandbox.options.overwrites = true;
  REQUIRE(sandbox.run(numbered(1)).status == 0);
  const std::string log = sandbox.read("out/run.log");
  for (const char* fault :
       {"PRINT (", "PRINT (1 / 0)", "RUN (1)\nRUN (-1)", "CREATE OBJECT (b, SPHERE, 0, 0, 0.01, 0.1)\nRUN (1)"}) {
    CHECK(sandbox.run(kBall + fault).status == 2);
    CHECK(numberIn(sandbox, "out") == 1);
    CHECK(sandbox.read("out/run.log") == log);
  }
}

TEST_CASE("summary.json holds the results and every expectation") {
  const Sandbox sandbox;
  const Reply reply = sandbox.run(kBall + R"(PARAMETER Size = 5[mm]
    RUN (0.5, STEP = 0.125)
    EXPECT (TIME, 0.75, 0.125)
    EXPECT (VELOCITY(ball), (1, 0, 0), 0)
    EXPECT (TIME > 0)
    RESULT (Speed, VELOCITY(ball))
    RESULT (third[1, 2], 1 / 3))");
  CHECK(reply.status == 1);
  checkContains(reply.err, "main.macro:5:5: error: EXPECT failed: found 0.5, expected 0.75");
  Json summary = sandbox.summary();
  for (Json& expectation : summary.at("expectations")) expectation.erase("file");
  const Json expected = Json::parse(R"({
    "status": "expectation_failed", "time": 0.5, "cycles": 4, "warnings": 0, "units": "m_kg_s",
    "parameters": {"Size": 0.005},
    "results": {"Speed": [1, 0, 0], "third[1, 2]": 0.3333333333333333},
    "expectations": [
      {"line": 5, "passed": false, "actual": 0.5, "expected": 0.75, "tolerance": 0.125},
      {"line": 6, "passed": true, "actual": [1, 0, 0], "expected": [1, 0, 0], "tolerance": 0},
      {"line": 7, "passed": true}]})");
  for (const auto& entry : expected.items()) CHECK(summary.at(entry.key()) == entry.value());
}

TEST_CASE("a fault that only the run reveals keeps what came before it") {
  const Sandbox sandbox;
  checkRefused(sandbox.run(numbered(1) + "PRINT (1 / (TIME - 1))"), "division by zero");
  CHECK(sandbox.summary().at("status") == "failed");
  CHECK(numberIn(sandbox, "out") == 1);
  checkContains(sandbox.read("out/run.log"), "division by zero");
}

TEST_CASE("warnings are counted, and --strict fails on them") {
  for (const auto& [lines, warning] :
       {Case{"SET PROPERTY (ball, DENSITY, 7.85e9)", "warning: no material has a density"},
        {"RUN (1, UNTIL = POSITION.X(ball) < POSITION.Y(ball))", "warning: UNTIL was not reached"}}) {
    Sandbox sandbox;
    const Reply reply = sandbox.run(kBall + std::string(lines));
    CHECK(reply.status == 0);
    checkContains(reply.err, warning);
    CHECK(sandbox.summary().at("warnings") == 1);
    CHECK(sandbox.summary().at("status") == "ok");
    sandbox.options.isStrict = true;
    CHECK(sandbox.run(kBall + std::string(lines)).status == 1);
    CHECK(sandbox.run(numbered(1)).status == 0);
  }
}

TEST_CASE("--quiet silences all but PRINT") {
  Sandbox sandbox;
  const Reply quiet = sandbox.run(numbered(1) + "PRINT (7)");
  checkPrints(quiet, "7");
  CHECK(quiet.err.empty());
  sandbox.isQuiet = false;
  const Reply usual = sandbox.run(numbered(1) + "PRINT (7)");
  checkPrints(usual, "7");
  checkContains(usual.err, "results are in out");
}

TEST_CASE("events.csv has a row of eight fields for each event") {
  const Sandbox sandbox;
  const std::string heading = "time,event,subject,other,x,y,z,value\n";
  REQUIRE(sandbox.run(numbered(1)).status == 0);
  CHECK(sandbox.read("out/events.csv") == heading);
  REQUIRE(sandbox.run(kBall + "LET goal = 0.3\nRUN (1, UNTIL = POSITION.X(ball) > goal)").status == 0);
  const std::string row = sandbox.read("out/events.csv").substr(heading.size());
  CHECK(std::stod(row) == doctest::Approx(0.3).epsilon(1e-9));
  checkContains(row, ",until,");
  CHECK(std::ranges::count(row, ',') == 7);
}

TEST_CASE("run.log tells a reader what was run") {
  const Sandbox sandbox;
  REQUIRE(sandbox
              .run(R"(SET UNITS (mm_kg_s)
    SET GRAVITY (0, -9810, 0)
    CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 1, 0)
    CREATE OBJECT (ball, SPHERE, 0, 11, 0, 10)
    RUN (0.1)
    PRINT ("landed")
    RESULT (weight, 1[N]))")
              .status == 0);
  const std::string log = sandbox.read("out/run.log");
  for (const char* part : {"mm_kg_s", "mN", "restitution 0.3", "friction 0.3", "step", "landed", "weight = 1000 mN",
                           "Energy", "overlap", "Status ok"}) {
    checkContains(log, part);
  }
}

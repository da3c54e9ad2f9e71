// Error reports, `pawl check` and `pawl help`.

#include <doctest/doctest.h>

#include <sstream>

#include "expression/builtins.hpp"
#include "language/help.hpp"
#include "language/manual.hpp"
#include "language/probes.hpp"
#include "language/statement.hpp"
#include "support/sandbox.hpp"

using namespace pawl;
using namespace pawl::test;

TEST_CASE("a report gives the place, the source line and a caret under the fault") {
  std::istringstream report(Sandbox().run(kBall + "PRINT (\"µ\", POSITON(ball))").err);
  std::string heading, source, caret;
  std::getline(std::getline(std::getline(report, heading), source), caret);
  CHECK(heading == "main.macro:3:13: error: unknown function POSITON; did you mean POSITION?");
  CHECK(source.ends_with("PRINT (\"µ\", POSITON(ball))"));
  CHECK(caret.find('^') == source.find("POSITON") - 1);  // µ is two bytes
}

TEST_CASE("a misspelling gets the nearest word") {
  checkRefused(kBall + "RUN (1e9)\n",
               {{"SET GRAVTY (0, 0, 0)", "did you mean SET GRAVITY?"},
                {"CREATE OBJECT (b, SPHEER, 5, 0, 0, 1)", "did you mean SPHERE?"},
                {"SET PROPERTY (ball, DENSTY, 1)", "did you mean DENSITY?"},
                {"SET PROPERTY (ball, INTERACTION_MODE, PASIVE)", "did you mean PASSIVE?"},
                {"SET PROPERTY (ball, MATERIAL, ALUMINUM)", "did you mean ALUMINIUM?"},
                {"RUN (1, UNTILL = 1)", "did you mean UNTIL?"},
                {"PRINT (MASS(bal))", "did you mean ball?"},
                {"IF FALSE\nPRINT (SQTR(1))\nEND IF", "did you mean SQRT?"},
                {"PROCEDURE build()\nEND PROCEDURE\nCALL biuld()", "did you mean build?"},
                {"TRACK (height, TIME)\nRUN (1)\nPRINT (MAX_OF(hieght))", "did you mean height?"}});
}

TEST_CASE("independent faults are reported together") {
  for (const char* faults :
       {"SET GRAVTY (0, 0, 0)\nPRINT (SINN(1))\nRUN (1, STPE = 1)", "LET a = 1 +\nLET b = * 2\nLET c = 1 2"}) {
    const Reply reply = Sandbox().run(kSi + faults);
    for (const char* place : {"main.macro:2:", "main.macro:3:", "main.macro:4:"}) checkRefused(reply, place);
  }
}

TEST_CASE("a report follows the chain of calls and includes") {
  const Sandbox sandbox;
  sandbox.write("inner.macro", "FUNCTION inverse(x) = 1 / x\nPROCEDURE show(x)\nPRINT (inverse(x))\nEND PROCEDURE");
  sandbox.write("outer.macro", "\nINCLUDE (\"inner.macro\")");
  const Reply reply = sandbox.run(kSi + "INCLUDE (\"outer.macro\")\nCALL show(0)");
  for (const char* part : {"inner.macro:1:23: error: division by zero", "outer.macro:2:", "main.macro:2:",
                           "inner.macro:3:8: note", "main.macro:3:1: note: in show"}) {
    checkRefused(reply, part);
  }
}

TEST_CASE("deep blocks are run or refused") {
  std::string head, tail;
  for (int k = 0; k < 20'000; ++k) head += "IF 1\n", tail += "END IF\n";
  const Reply reply = Sandbox().run(kSi + head + "PRINT (7)\n" + tail);
  CHECK((reply.out == "7\n" || (reply.status == 2 && contains(reply.err, "nest"))));
}

TEST_CASE("check reports on the model, and neither runs nor writes") {
  const Sandbox sandbox;
  const std::string macro = kSi + R"(BEGIN GROUP pair
    CREATE OBJECT (a, SPHERE, 0, 0, 0, 1, MASS = 100)
    CREATE OBJECT (b, SPHERE, 1.98, 0, 0, 1, MASS = 23.5)
    END GROUP
    RUN (1e9)
    PRINT ("afterwards")
  )";
  const Reply reply = sandbox.check(macro);
  CHECK(reply.status == 0);
  for (const char* part : {"m_kg_s", "pair", "123.5", "Method: EXPLICIT, step ", "overlap", "a and b"})
    checkContains(reply.out, part);
  CHECK_FALSE(contains(reply.out, "afterwards"));
  checkRefused(sandbox.check(macro + "PRINT (MASS(c))"), "main.macro:8:");
  checkRefused(sandbox.check(kBall + "CREATE OBJECT (b, SPHERE, 0, 0, 0.01, 0.1)\nRUN (1)"), "ball and b");
  CHECK_FALSE(sandbox.has("out"));
}

TEST_CASE("help knows every word in the tables") {
  const auto checkKnown = [](std::string_view word) {
    INFO(std::string(word));
    std::string text;
    CHECK_NOTHROW(text = helpOn(word));
    checkContains(text, word);
  };
  for (const Statement& statement : statements()) {
    checkKnown(statement.name);
    for (const Parameter& option : statement.options) checkKnown(option.name);
    for (const auto* parameters : {&statement.positional, &statement.options}) {
      for (const Parameter& parameter : *parameters) {
        if (parameter.type == Parameter::Type::Keyword) checkKnown(parameter.name);
        for (const std::string_view choice : parameter.choices) checkKnown(choice);
      }
    }
  }
  for (const Builtin& builtin : builtins()) checkKnown(builtin.name);
  for (const Probe& probe : probes()) {
    if (!probe.name.starts_with('(')) checkKnown(probe.name);  // no macro can write such a name
  }
  for (const char* word :
       {"LET", "FOR", "ELSE", "PROCEDURE", "INCLUDE", "STEEL", "LAST_GROUP_NR", "GROUND", "ALL", "PI"})
    checkKnown(word);
  for (const ManualEntry& entry : manual()) {
    for (const std::string& word : entry.words) CHECK_NOTHROW(helpOn(word));
  }
  CHECK(helpOn("sphere") == helpOn("SPHERE"));
  CHECK_THROWS_WITH_AS(helpOn("frictoin"), doctest::Contains("did you mean FRICTION?"), Error);
}

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

using namespace pawl::test;

namespace {

const std::string kTrain = kSi + R"(LET r = 0.1
PROCEDURE bogie(name, x)
  BEGIN SUBSYSTEM name
    PARAMETER gauge = 1.5[m]
    LET half = gauge / 2
    CREATE OBJECT (frame, SPHERE, x, 0, 1, r, MASS = 10)
    FOR k = 1 TO 2
      CREATE OBJECT (wheel[k], SPHERE, x, (2 * k - 3) * half, 0, r, MASS = 1)
    END FOR
  END SUBSYSTEM
END PROCEDURE
BEGIN SUBSYSTEM train
  FOR i = 1 TO 2
    CALL bogie(bogie[i], 10 * i)
  END FOR
END SUBSYSTEM
)";

/// A macro that also runs by itself.
const std::string kPart = R"(SET UNITS (mm_kg_s)
PARAMETER size = 100[mm]
PARAMETER count = 1
FUNCTION twice(a) = 2 * a
SET GRAVITY (0, 0, -9810)
SET CONTACT (RESTITUTION = 0.9)
CREATE OBJECT (ball, SPHERE, twice(size), 0, 0, size, VELOCITY = (1000, 0, 0))
LET start = POSITION.X(ball)
EXPECT (POSITION.X(ball) + 1, 2 * size + 1, 1e-9)
RECORD (x, POSITION.X(ball))
TRACK (x, POSITION.X(ball) + 500)
RESULT (start, start)
FOR pass = 1 TO 2
  RUN (1)
END FOR
EXPECT (FALSE)
)";

Reply merging(std::string_view part, const std::string& macro) {
  const Sandbox sandbox;
  sandbox.write("part.macro", part);
  return sandbox.run(kSi + macro);
}

}  // namespace

TEST_CASE("full names stand wherever a name does") {
  checkPrints(kTrain, {{"PRINT (train.bogie[2].wheel[1], POSITION.Y(train.bogie[2].wheel[1]))",
                        "train.bogie[2].wheel[1] -0.75"},
                       {"PRINT (train.bogie[1].gauge, train.bogie[1].half, train.i)", "1.5 0.75 2"},
                       {"LET a[1].b[2, 3].v = (1, 2, 3)\nPRINT (a[1].b[2][3].v.Y)", "2"},
                       {"LET train.x = (3, 4, 0)\nPRINT (train.x.ABS, train.x.x)", "5 3"},
                       {"FUNCTION g(b) = b.gauge\nPRINT (g(train.bogie[1]))", "1.5"},
                       {"PROCEDURE p(n)\nCREATE OBJECT (n.axle, SPHERE, 0, 0, 0, 1)\nLET n.k = 4\nEND PROCEDURE\nCALL "
                        "p(cart[3])\nPRINT (cart[3].axle, cart[3].k)",
                        "cart[3].axle 4"},
                       {"BEGIN GROUP train.spare\nEND GROUP\nPRINT (train.spare)", "train.spare"}});
}

TEST_CASE("a short name finds the subsystem's own first") {
  checkPrints(
      kTrain,
      {{"BEGIN SUBSYSTEM s\nPRINT (r)\nLET r = 2 * r\nPRINT (r)\nEND SUBSYSTEM\nPRINT (r, s.r)", "0.1\n0.2\n0.1 0.2"},
       {"BEGIN SUBSYSTEM s\nLET GLOBAL r = 5\nLET GLOBAL n = 6\nPRINT (train.bogie[1].frame, STEEL)\nEND "
        "SUBSYSTEM\nPRINT (r, n)",
        "train.bogie[1].frame STEEL\n5 6"},
       {"BEGIN SUBSYSTEM s\nCREATE CLUSTER (c)\nADD PARTICLE (c, 0, 0, 0, 1)\nPRINT (c[1])\nEND SUBSYSTEM", "s.c[1]"}});
}

TEST_CASE("a subsystem stands for its bodies") {
  checkHolds(kTrain + R"(EXPECT (MASS(train), 24, 1e-12)
CREATE OBJECT (train.bogie[1].load, SPHERE, 10, 0, 2, r, MASS = 3)
TRANSLATE OBJECT (train.bogie[1], RELATIVE, 0, 0, 5)
EXPECT (POSITION.Z(train.bogie[1].load), 7, 0)
EXPECT (POSITION.Z(train.bogie[2].frame), 1, 0)
CREATE CLUSTER (train.coal)
SET PROPERTY (train, MASS, 2)
ADD PARTICLE (train.coal, 0, 0, 0, r)
EXPECT (MASS(train), 16, 1e-12)
DELETE OBJECT (train)
CALL bogie(train.bogie[1], 0)
EXPECT (MASS(ALL), 12, 1e-12))");
  checkHolds(kBall + R"(BEGIN SUBSYSTEM ghost
CREATE OBJECT (a, SPHERE, 0.5, 0, 0, 0.1)
CREATE CLUSTER (c)
ADD PARTICLE (c, 1, 0, 0, 0.1)
END SUBSYSTEM
SET INTERACTION (ghost, ball, FALSE)
RUN (2)
EXPECT (VELOCITY.X(ball), 1, 0))");
}

TEST_CASE("--set reaches a subsystem's parameter by its full name") {
  const auto with = [](const std::string& setting) {
    Sandbox sandbox;
    sandbox.options.input.settings = {setting};
    return sandbox.run(kTrain + "PRINT (train.bogie[1].gauge, train.bogie[2].gauge)");
  };
  checkPrints(with("Train.bogie[2].gauge=900[mm]"), "1.5 0.9");
  checkRefused(with("train.bogie[3].gauge=1"), "did you mean train.bogie[1].gauge?");
  checkRefused(with("gauge=1"), "no PARAMETER named gauge; did you mean train.bogie[1].gauge?");
  checkRefused(with("train.bogie[1].gauge=1[s]"), "do not go together");
}

TEST_CASE("a merged file is in its own units, and ends at its first RUN") {
  Sandbox sandbox;
  sandbox.write("part.macro", kPart);
  sandbox.options.input.settings = {"p[3].size=0.5"};
  checkHolds(kSi + R"(FUNCTION twice(a) = 0
FOR i = 1 TO 3
  MERGE MODEL ("part.macro", NAME = p[i], size = 0.1 * i, count = i)
  TRANSLATE OBJECT (p[i], RELATIVE, 0, 5 * i, 0)
END FOR
EXPECT ((p[1].size, p[2].size, p[3].size), (0.1, 0.2, 0.5), 1e-15)
EXPECT (p[2].count == 2)
EXPECT (p[2].start, 0.4, 1e-15)
RUN (1)
EXPECT (POSITION(p[2].ball), (1.4, 10, 0), 1e-9)
EXPECT (MAX_OF(p[2].x), 1.9, 1e-9))",
             sandbox);
  CHECK(sandbox.summary()["results"]["p[2].start"].get<double>() == doctest::Approx(0.4));
  const std::string log = sandbox.read("out/run.log");
  checkContains(log, "p[1] is merged up to this RUN");
  checkContains(log, "only the main macro sets this for the whole model: SET GRAVITY");
  checkContains(log, "Parameter p[2].size = 0.2 m (from its merge)");
}

TEST_CASE("a merged file brings its gravitation") {
  const std::string part = kSi + "CREATE OBJECT (sun, POINT_MASS, 0, 0, 0, 4)\nSET GRAVITATION (sun, G = 1)";
  const std::string probe = "CREATE OBJECT (p, POINT_MASS, 2, 0, 0, 1)\nMERGE MODEL (\"part.macro\")\n";
  checkPrints(merging(part, probe + "PRINT (ACCELERATION.X(p))"), "-1");
  checkRefused(merging(part, "SET GRAVITATION (ALL, G = 2)\n" + probe), "another G");
}

TEST_CASE("values are converted at the boundary of a merged file") {
  const std::string merge = "MERGE MODEL (\"part.macro\")\n";
  checkPrints(
      merging("CREATE OBJECT (O1, SPHERE, 300, 0, 0, 1)\nLET own = 2[m]", merge + "PRINT (POSITION.X(O1), own)"),
      "3 2");
  checkPrints(merging("PRINT (TIME, span, bare, POSITION.X(b))",
                      "LET span = 2[m]\nLET bare = 2\nCREATE OBJECT (b, SPHERE, 3, 0, 0, 1)\nRUN (0.25)\n" + merge),
              "250000 200 2 300");
  checkPrints(merging("CREATE OBJECT (b, SPHERE, 0, 0, 0, 1)\nTRANSLATE OBJECT (ALL, RELATIVE, 100, 0, 0)",
                      "CREATE OBJECT (a, SPHERE, 5, 0, 0, 1)\n" + merge + "PRINT (POSITION.X(a), POSITION.X(b))"),
              "5 1");

  const Sandbox sandbox;
  sandbox.write("outer.macro", "MERGE MODEL (\"inner.macro\", NAME = in, d = 1)");
  sandbox.write("inner.macro",
                "SET UNITS (mm_kg_s)\nPARAMETER d = 0[mm]\nCREATE CLUSTER (c)\nIMPORT PARTICLES (c, FILENAME, "
                "\"t.csv\")\nTRANSLATE OBJECT (c, RELATIVE, d, 0, 0)");
  sandbox.write("t.csv", "x,y,z,r\n20,0,0,1\n");
  checkHolds(kSi + R"(MERGE MODEL ("outer.macro", NAME = a)
MERGE MODEL ("outer.macro", NAME = b, in.d = 1)
EXPECT (POSITION.X(a.in.c[1]), 0.03, 1e-15)
EXPECT (POSITION.X(b.in.c[1]), 1.02, 1e-15))",
             sandbox);
}

TEST_CASE("the rehearsal follows subsystems and merges") {
  checkRefused(kTrain + "RUN (1)\n", {{"CALL bogie(b, 0)\nPRINT (b.wheel[3])", "there are b.wheel[1] to b.wheel[2]"}});
  checkRefused(merging(kPart, "RUN (1)\nMERGE MODEL (\"part.macro\", NAME = p, size = -1)"), "part.macro:7:");
  checkPrints(merging(kPart,
                      "RUN (1)\nIF TIME > 0\nMERGE MODEL (\"part.macro\", NAME = p, size = TIME * 1[m/s])\nEND "
                      "IF\nPRINT (p.size, p.ball)"),
              "1 p.ball");
}

TEST_CASE("a rehearsal assumes nothing of a subsystem that it has skipped") {
  checkPrints(
      kSi + "RUN (1)\n",
      {{"IF TIME > 0\nBEGIN SUBSYSTEM s\nLET x = (3, 4, 0)\nEND SUBSYSTEM\nEND IF\nPRINT (DOT(s.x, s.x))", "25"}});
  checkPrints(merging("IF TIME > 0\nRUN (1)\nEND IF\nCREATE CLUSTER (c)",
                      "RUN (1)\nMERGE MODEL (\"part.macro\")\nCREATE CLUSTER (c)\nPRINT (c)"),
              "c");
}

TEST_CASE("faults in names and subsystems are explained") {
  checkRefused(kTrain, {{"PRINT (train.bogie[3].frame)",
                         "main.macro:18:8: error: there is no train.bogie[3]; there are train.bogie[1] to"},
                        {"PRINT (train.bogie[1].fram)", "did you mean frame?"},
                        {"PRINT (frame)", "did you mean train.bogie[1].frame?"},
                        {"PRINT (train.bogie[1].r)", "train.bogie[1].r has no value"},
                        {"LET v = (1, 2, 3)\nPRINT (v.r)", "v is a vector; expected X, Y, Z or ABS"},
                        {"RECORD (s, train.bogie[1 + TIME / 1[s]].gauge)", "an index cannot change"},
                        {"CALL bogie(train, 0)", "train already exists; choose another name"},
                        {"CALL bogie(r, 0)", "is a variable"},
                        {"BEGIN SUBSYSTEM s", "add END SUBSYSTEM"},
                        {"END SUBSYSTEM", "closes no SUBSYSTEM"},
                        {"BEGIN SUBSYSTEM\nEND SUBSYSTEM", "expected BEGIN SUBSYSTEM name"},
                        {"BEGIN SUBSYSTEM s\nEND SUBSYSTEM\nSET FRICTION (s, s, 1)", "move it below them"},
                        {"PROCEDURE p(a)\nBEGIN SUBSYSTEM s\nPARAMETER a = 1\nEND SUBSYSTEM\nEND PROCEDURE",
                         "would hide the parameter"}});
}

TEST_CASE("faults in merges keep their place and the chain of merges") {
  const std::string merge = "MERGE MODEL (\"part.macro\")\n";
  for (const std::string_view part : {"LET a = (", "CRATE OBJECT", "PRINT (nothing)", "LET a = 0\nPRINT (1 / a)",
                                      "PRINT (f(1))", "MERGE MODEL (\"main.macro\")", "MERGE MODEL (\"none.macro\")"}) {
    const Reply reply = merging(part, merge + "FUNCTION f(a) = a");
    checkRefused(reply, "part.macro:");
    checkContains(reply.err, "main.macro:2:");
    checkContains(reply.err, "merged from here");
  }
  checkRefused(merging(merge, merge), "would merge itself");
  checkRefused(merging(kPart, merge + merge), "give each merge a NAME");
  checkRefused(merging(kPart, "MERGE MODEL (\"part.macro\", NAME = p, sise = 1)"),
               "main.macro:2:38: error: the merged file has declared no PARAMETER p.sise; did you mean p.size?");
  checkRefused(merging(kPart, "MERGE MODEL (\"part.macro\", size = 1[s])"),
               "main.macro:2:35: error: a time and a length");
  checkRefused(merging(kPart, "MERGE MODEL (\"part.macro\", size = 1, SIZE = 2)"), "given twice");
  checkRefused(merging(kPart, "MERGE MODEL (\"part.macro\", 3)"), "expected NAME = name");
  checkRefused(merging(kPart, "MERGE MODEL (part)"), "in double quotes");
}

// The statements that build and change a model.

#include <doctest/doctest.h>

#include "support/sandbox.hpp"

using namespace pawl::test;

namespace {

const std::string kGroups = kSi + R"(
  BEGIN SUPERGROUP whole
    BEGIN GROUP pair
      CREATE OBJECT (a, SPHERE, 0, 0, 0, 0.1, MASS = 1)
      CREATE OBJECT (b, SPHERE, 4, 0, 0, 0.1, MASS = 3)
    END GROUP
    BEGIN GROUP
      CREATE OBJECT (c, SPHERE, 3, 8, 0, 0.1, MASS = 4)
    END GROUP
  END SUPERGROUP
  CREATE OBJECT (loose, SPHERE, 9, 9, 9, 0.1, MASS = 2)
)";

}  // namespace

TEST_CASE("groups count as one thing") {
  checkPrints(
      kGroups,
      {{"PRINT (MASS(pair), POSITION(pair), COUNT(whole), POSITION(whole), MASS(ALL))", "4 (3, 0, 0) 3 (3, 4, 0) 10"},
       {"PRINT (POSITION(LAST_GROUP_NR), MASS(LAST_SUPERGROUP_NR))", "(3, 8, 0) 8"},
       {"SET GROUP_PROPERTY (a, VELOCITY, 0, 2, 0)\nPRINT (VELOCITY.Y(b), VELOCITY.Y(c), MOMENTUM())", "2 0 (0, 8, 0)"},
       {"TRANSLATE OBJECTGROUP (a, ABSOLUTE, 0, 1, 0)\nPRINT (POSITION(a), POSITION(b))", "(-3, 1, 0) (1, 1, 0)"},
       {"TRANSLATE OBJECT (a, RELATIVE, (0, 1, 0))\nPRINT (POSITION(a), POSITION(b))", "(0, 1, 0) (4, 0, 0)"},
       {"TRANSLATE OBJECTSUPERGROUP (a, RELATIVE, 0, 0, 1)\nPRINT (POSITION.Z(c), POSITION.Z(loose))", "1 9"},
       {"SET PROPERTY (ALL, VELOCITY, 1, 0, 0)\nSET PROPERTY (a, ANGULAR_VELOCITY, 1, 0, 0)\nSTOP MOVEMENT (pair)\n"
        "PRINT (KINETIC_ENERGY(pair), KINETIC_ENERGY())",
        "0 3"},
       {"DELETE OBJECT (b)\nCREATE FIXPOINT (b, 1, 1, 1)\nPRINT (MASS(pair), COUNT(ALL), POSITION(b))",
        "1 3 (1, 1, 1)"}});
  checkRefused(kGroups, {{"TRANSLATE OBJECTGROUP (loose, RELATIVE, 1, 0, 0)", "in no GROUP"},
                         {"DELETE OBJECT (pair)\nPRINT (MASS(a))", "has been deleted"},
                         {"CREATE MARKER (m, a, 0, 0, 0)\nDELETE OBJECT (a)\nPRINT (POSITION(m))", "has been deleted"},
                         {"BEGIN GROUP g", "add END GROUP"},
                         {"END GROUP", "closes no BEGIN GROUP"},
                         {"BEGIN GROUP g\nBEGIN GROUP h", "still open"}});
}

TEST_CASE("ROTATE turns about Y, then X, then Z, and takes markers along") {
  checkHolds(kGroups + R"(
    CREATE MARKER (tip, b, 4, 1, 0)
    CREATE MARKER (post, GROUND, 4, 1, 0)
    ROTATE OBJECTGROUP (a, 0, 0, 0, 90[deg], 90[deg], 90[deg])
    EXPECT (POSITION(b), (-4, 0, 0), 1e-14)
    EXPECT (POSITION(tip), (-4, 0, 1), 1e-14)
    EXPECT (POSITION(post), (4, 1, 0), 0)
    ROTATE OBJECTSUPERGROUP (c, (3, 0, 0), 0, 0, 90[deg])
    EXPECT (POSITION(c), (-5, 0, 0), 1e-14)
    EXPECT (DISTANCE(tip, b), 1, 1e-14))");
}

TEST_CASE("a marker turns with its body during a run") {
  checkHolds(kBall + R"(
    SET PROPERTY (ball, ANGULAR_VELOCITY, 0, 0, 15[rpm])
    CREATE MARKER (rim, ball, 0.1, 0, 0)
    RUN (1)
    EXPECT (POSITION(rim), (1, 0.1, 0), 1e-6)
    EXPECT (VELOCITY(rim), (1 - 0.05 * PI, 0, 0), 1e-6)
    EXPECT (ANGLE(ball), (0, 0, PI / 2), 1e-9))");
}

TEST_CASE("materials and properties") {
  checkHolds(kBall + R"(
    LET volume = 4 / 3 * PI * 0.1^3
    EXPECT (VOLUME(ball), volume, 1e-17)
    CREATE MATERIAL (oak, DENSITY = 700)
    SET PROPERTY (ball, MATERIAL, oak)
    EXPECT (MASS(ball), 700 * volume, 1e-12)
    SET PROPERTY (ball, MATERIAL, glass)
    EXPECT (MASS(ball), 2500 * volume, 1e-12)
    SET PROPERTY (ball, MASS, 5)
    EXPECT (INERTIA(ball), (0.02, 0.02, 0.02), 1e-15)
    SET PROPERTY (ball, INERTIA, 4, 4, 4)
    SET PROPERTY (ball, INERTIA_PRODUCTS, 1, 0, 0)
    EXPECT (INERTIA(ball), (3, 4, 5), 1e-12)
    SET PROPERTY (ball, MASS, 10)
    EXPECT (INERTIA(ball), (6, 8, 10), 1e-12)
    CREATE OBJECT (b, SPHERE, 5, 0, 0, 0.1, DENSITY = 1000, MATERIAL = oak, FORCE_EXT = (1, 2, 3))
    EXPECT (MASS(b), 1000 * volume, 1e-12)
    EXPECT (FORCE_EXT(b), (1, 2, 3), 0)
    SET PROPERTY (ball, FIXED, TRUE)
    EXPECT (VELOCITY(ball), (0, 0, 0), 0))");
  checkRefused(kBall,
               {{"CREATE OBJECT (b, SPHERE, 5, 0, 0, 0)", "above 0"},
                {"CREATE OBJECT (b, SPHERE, 0, (1, 2, 3))", "found a vector"},
                {"CREATE OBJECT (b, SPHERE, 5, 0, 0)", "the form is CREATE OBJECT (name, SPHERE, c, r, options)"},
                {"CREATE OBJECT (b, SPHERE, 5, 0, 0, MASS = 1, 1)", "main.macro:3:"},
                {"CREATE OBJECT (b, SPHERE, 5, 0, 0, 1, MASS = 1, MASS = 2)", "twice"},
                {"CREATE OBJECT (p, PLANE, 0, 0, 0, 0, 0, 0)", "normal is zero"},
                {"CREATE OBJECT (p, PLANE, 0, -1, 0, 0, 1, 0)\nSET PROPERTY (p, FIXED, FALSE)", "plane"},
                {"SET PROPERTY (ball, RESTITUTION, 1.5)", "from 0 to 1"},
                {"SET PROPERTY (ball, MATERIAL, ball)", "expected a material"},
                {"CREATE OBJECT (b, SPHERE, 0.05, 0, 0, 0.1)\nRUN (1)", "ball and b start with an overlap"}});
}

TEST_CASE("a flag of ROTATION_LOCKED is on or off") {
  checkRefused(kBall, {{"SET PROPERTY (ball, ROTATION_LOCKED, 0.5, 0, 0)", "ROTATION_LOCKED"}});
}

TEST_CASE("particles are numbered from 1, and keep their numbers") {
  const std::string cluster = kSi +
                              "CREATE CLUSTER (c, MASS = 2, VELOCITY = (1, 0, 0))\nADD PARTICLE (c, 0, 0, 0, 1)\n"
                              "ADD PARTICLE (c, 4, 0, 0, 1, VELOCITY = (0, 3, 0))\n";
  checkPrints(
      cluster,
      {{"PRINT (VELOCITY(c[1]), VELOCITY(c[2]), MASS(c))", "(1, 0, 0) (0, 3, 0) 4"},
       {"DELETE OBJECT (c[1])\nADD PARTICLE (c, 8, 0, 0, 1)\nPRINT (COUNT(c), POSITION.X(c[2]), POSITION.X(c[3]))",
        "2 4 8"},
       {"SET PROPERTY (c, MASS, 5)\nADD PARTICLE (c, 8, 0, 0, 1)\nPRINT (MASS(c))", "15"}});
  checkRefused(cluster, {{"PRINT (MASS(c[0]))", "counted from 1"}, {"LET c[1] = 1", "is an item"}});
}

TEST_CASE("FILL CLUSTER keeps to its region and clear of other bodies") {
  checkHolds(kBall + R"(
    CREATE CLUSTER (box)
    CREATE CLUSTER (drum)
    FILL CLUSTER (box, BOX, 0.3, 0.3, 0.3, -0.3, -0.3, -0.3, 0.02, 0.03, COUNT = 200)
    FILL CLUSTER (drum, CYLINDER, 2, 0, 0, 3, 0, 0, 0.2, 0.02, 0.03, COUNT = 200)
    EXPECT (COUNT(box) == 200 AND COUNT(drum) == 200 AND MAX_OVERLAP() == 0)
    FOR i = 1 TO 200
      LET p = POSITION(box[i])
      LET r = RADIUS(box[i])
      EXPECT (r >= 0.02 AND r <= 0.03 AND MAX(ABS(p.X), ABS(p.Y), ABS(p.Z)) + r <= 0.3 + 1e-12)
      LET p = POSITION(drum[i])
      LET r = RADIUS(drum[i])
      EXPECT (ABS(p.X - 2.5) + r <= 0.5 + 1e-12 AND SQRT(p.Y^2 + p.Z^2) + r <= 0.2 + 1e-12)
    END FOR)");
  const std::string fill = kSi + "CREATE CLUSTER (c)\nFILL CLUSTER (c, BOX, 0, 0, 0, 1, 1, 1, ";
  const auto centre = [&](const char* seed) {
    return Sandbox().run(fill + "0.1, 0.1, SEED = " + seed + ")\nPRINT (POSITION(c))").out;
  };
  CHECK(centre("1") == centre("1"));
  CHECK(centre("1") != centre("2"));
  checkRefused(fill, {{"0.2, 0.1)", "swap them"}, {"0.2, 0.2, COUNT = 1000)", "COUNT"}});
}

TEST_CASE("IMPORT PARTICLES") {
  const Sandbox sandbox;
  const std::string macro = kSi +
                            "CREATE CLUSTER (c, VELOCITY = (1, 0, 0))\n"
                            "IMPORT PARTICLES (c, FILENAME, \"data\\p.csv\", UNIT = 1[mm])\nPRINT (COUNT(c), "
                            "POSITION(c[2]), RADIUS(c[2]), VELOCITY(c[2]))";
  checkRefused(sandbox.run(macro), "cannot read");
  sandbox.write("data/p.csv", "x,y,z,d,vx,vy,vz\n0,0,0,2,0,0,0\n10,20,30,4,500,0,0\n");
  checkPrints(sandbox.run(macro), "2 (0.01, 0.02, 0.03) 0.002 (1.5, 0, 0)");
  sandbox.write("data/p.csv", "x,y,z,r\n0,0,0,1\n5,oops,0,1\n");
  const Reply reply = sandbox.run(macro);
  checkRefused(reply, "p.csv:3:3: error");
  checkContains(reply.err, "main.macro:3:1: note: imported from here");
}

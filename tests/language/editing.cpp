// What the macros beside this cannot show of editing, sources and sinks: refusals, warnings and listings.

#include <doctest/doctest.h>

#include "geometry/lump.hpp"
#include "support/sandbox.hpp"

using namespace pawl::test;

namespace {

const std::string kTwo = kBall + "CREATE OBJECT (other, SPHERE, 1, 0, 0, 0.1)\nCREATE CLUSTER (beads)\n";
const std::string kJoin = "\nCREATE OBJECT (both, COMPOUND, ball, other)";
const std::string kSource = "CREATE SOURCE (s, beads, BOX, 2, 0, 0, 2.1, 0.1, 0.1, 0.01, ";

}  // namespace

TEST_CASE("a compound refuses what it cannot take over") {
  checkRefused(kTwo, {{"CREATE OBJECT (p, PLANE, 0, 0, -1, 0, 0, 1)\nCREATE OBJECT (c, COMPOUND, ALL)", "p is a plane"},
                      {"CREATE OBJECT (c, COMPOUND, beads)", "no bodies"},
                      {"CREATE SPRING (s, ball, other, 0, 0, 0, 1, 0, 0)" + kJoin, "s joins two members"},
                      {"SET MOTION (ball, VELOCITY = (1, 0, 0))" + kJoin, "ball has a forced motion"},
                      {"SET PROPERTY (ball, FORCE_EXT, 1, 0, 0)" + kJoin, "ball has FORCE_EXT"},
                      {"SET FRICTION (other, beads, 0.1)" + kJoin, "a contact rule names other"},
                      {"CREATE FIELD (f, ball, FORCE = (1, 0, 0))" + kJoin, "f names ball"},
                      {kJoin + "\nPRINT (MASS(ball))", "the COMPOUND that took it in"},
                      {"CREATE OBJECT (a, POINT_MASS, 0, 0, 1, 1)\nCREATE OBJECT (b, POINT_MASS, 1, 2, 3, 2)\n"
                       "CREATE OBJECT (c, COMPOUND, a, b)",
                       "on one line"}});
}

TEST_CASE("edits, sources and sinks refuse bad input") {
  checkRefused(
      kTwo, {{"PRINT (MASS(SELECTION))", "nothing is selected"},
             {"WHEN TIME > 1\nSELECT OBJECT (ball)\nEND WHEN", "move this above"},
             {"COPY OBJECT (other, ball)", "other already exists"},
             {"MIRROR OBJECT (ball, 0, 0, 0, 0, 0, 0)", "the normal is zero"},
             {"RESIZE OBJECT (ball, 2, CENTRE = (0, 0, 0), IN_PLACE = TRUE)", "only one of them"},
             {"CREATE ACTUATOR (ram, ball, other, 0, 0, 0, 1, 0, 0, SPEED = 1, STIFFNESS = 1)\n"
              "RESIZE OBJECT (ALL, 2)",
              "the stroke of ram"},
             {"SET INTERACTION_BY_NAME (ball, \"o*\", RADIAL)", "a pattern in double quotes"},
             {kSource + "0.01)", "either RATE or MASS_RATE"},
             {kSource + "0.06, RATE = 1)", "room for a radius of 0.05"},
             {kSource + "0.01, RATE = 1, START_TIME = 2, END_TIME = 1)", "starts at time 2"},
             {kSource + "0.01, RATE = 1, INSIDE = ball)", "ball has no inside"},
             {"BEGIN SUBSYSTEM p\n" + kSource + "0.01, RATE = 1)\nEND SUBSYSTEM\nROTATE OBJECT (p, 0, 0, 0, 0, 0, 1)",
              "the BOX of p.s"},
             {"CREATE SINK (s, ALL, BOX, 0, 0, 0, 1, 1, 0)", "the region is flat"}});
}

TEST_CASE("a pattern that fits nothing gets one warning, at the next run") {
  const Sandbox sandbox;
  const std::string macro = kTwo + R"(SET INTERACTION_BY_NAME ("BEADS[*]", "l?te", FALSE)
SET INTERACTION_BY_NAME ("ball", "othe", FALSE)
CREATE OBJECT (late, SPHERE, 2, 0, 0, 0.1)
RUN (0.1)
RUN (0.1))";
  for (const Reply& reply : {sandbox.run(macro), sandbox.check(macro)}) {
    checkContains(reply.err, "main.macro:6:34: warning: no body fits \"othe\"");
    CHECK(reply.err.find("warning") == reply.err.rfind("warning"));
  }
}

TEST_CASE("a merged file has a selection of its own") {
  const Sandbox sandbox;
  sandbox.write("part.macro", kBall + "SELECT OBJECT (ball)\nTRANSLATE OBJECT (SELECTION, RELATIVE, 0, 1, 0)");
  checkHolds(kTwo + R"(
    SELECT OBJECT (other)
    MERGE MODEL ("part.macro", NAME = part)
    EXPECT (POSITION(SELECTION), (1, 0, 0), 0)
    EXPECT (POSITION(part), (0, 1, 0), 0))",
             sandbox);
}

TEST_CASE("a source that cannot keep up says so") {
  const Reply reply = Sandbox().run(kTwo + kSource + "0.01, RATE = 1e9)\nRUN (0.01)\nEXPECT (MAX_OVERLAP(), 0, 0)");
  CHECK(reply.status == 0);
  checkContains(reply.err, "s cannot keep up");
}

TEST_CASE("a pour has the same bits on one thread and on two, and its energy balance closes") {
  const std::string pour = kSi + R"(
    SET GRAVITY (0, 0, -9.81)
    SET CONTACT (STIFFNESS = 2000)
    CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
    CREATE CLUSTER (beads, MATERIAL = GLASS, VELOCITY = (0, 0, -1))
    CREATE SOURCE (s, beads, BOX, 0, 0, 0.02, 0.2, 0.2, 0.05, 0.003, 0.004, RATE = 12000)
    CREATE SINK (edge, beads, BOX, 0, 0, 0, 0.2, 0.2, 1, TAKES = OUTSIDE)
    RUN (0.15)
    EXPECT (COUNT(edge) > 10 AND COUNT(beads) > 1000))";
  std::vector<std::string> prints;
  for (const int threads : {1, 2}) {
    Sandbox sandbox;
    sandbox.options.threads = threads;
    checkHolds(pour, sandbox);
    const std::string log = sandbox.read("out/run.log");
    prints.push_back(log.substr(log.find("State fingerprint"), 34));
    CHECK(std::stod(log.substr(log.find('(', log.find("= unaccounted")) + 1)) < 1);
  }
  CHECK(prints[0] == prints[1]);
}

TEST_CASE("a check plans the step for a source's particles, and lists geometry") {
  Sandbox sandbox;
  sandbox.options.listed = {"both"};
  const Reply reply = sandbox.check(kTwo + kSource + "0.01, RATE = 1)\nSET CONTACT (STIFFNESS = 1e6)\n" +
                                    "SET PROPERTY (other, INTERACTION_MODE, NO_INTERACTION)" + kJoin + "\nRUN (1)");
  for (const char* part :
       {"between beads[1] and beads[2]", "centre of mass        (0.5, 0, 0) m", "lump 2 (does not collide): revolved",
        "arc to (-0.1, 0), about (0, 0), radius 0.1, 180 deg"})
    checkContains(reply.out, part);
  checkRefused(sandbox.check(kTwo), "--geometry both: there is no such body");
}

TEST_CASE("a lump's mirror image and its scaled copy have the mass properties that they should") {
  using pawl::Vec3;
  pawl::Loop loop = pawl::polygonOf({{0, 1}, {3, 1.5}, {1, 4}});
  loop[1].bulge = 0.3;
  const pawl::Mesh corner{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}, {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
  for (pawl::Lump lump :
       {pawl::Lump{pawl::Prism{{{loop}}, 2}}, pawl::Lump{pawl::Revolved{{{loop}}, 2}},
        pawl::Lump{pawl::Revolved{{{loop}}}}, pawl::Lump{pawl::Ellipsoid{{1, 2, 3}}}, pawl::Lump{corner}}) {
    lump.pose = {{1, 2, 3}, pawl::Rotation::by({0.3, 0.5, 0.7})};
    const auto [volume, centre, inertia] = bulkOf(lump);
    const pawl::Bulk image = bulkOf(scaled(mirrored(lump), 2));
    const Vec3 products = inertia.products;
    CHECK(image.volume == doctest::Approx(8 * volume).epsilon(1e-13));
    CHECK(norm(image.centre - 2 * Vec3{-centre.x, centre.y, centre.z}) < 1e-12);
    CHECK(norm(image.inertia.diagonal / 32 - inertia.diagonal) < 1e-10);
    CHECK(norm(image.inertia.products / 32 - Vec3{-products.x, -products.y, products.z}) < 1e-10);
  }
}

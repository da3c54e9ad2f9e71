#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace pawl::test {
namespace {

const std::string kWorld = kSi + R"(PARAMETER density = 2000
SET GRAVITY (0, 0, -9.81)
SET CONTACT (STIFFNESS = 5e3, ROLLING_FRICTION = 0.1)
CREATE MATERIAL (sand, DENSITY = density)
)";

const std::string kBed = kWorld + R"(CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
CREATE CLUSTER (bed, MATERIAL = sand)
FILL CLUSTER (bed, BOX, 0, 0, 0, 0.02, 0.02, 0.02, 0.0018, 0.0022, COUNT = 60)
DELETE OBJECT (bed[3])
BEGIN GROUP tools
  CREATE OBJECT (rig.ball[2], SPHERE, 0.01, 0.01, 0.026, 0.005, MASS = 0.002, INERTIA = (2e-8, 3e-8, 4e-8))
END GROUP
RUN (5 / 64, STEP = 2^-19)
SAVE STATE ("bed.h5")
)";

// Times are powers of two, so that they round alike from any start.
const std::string kLater = R"(RUN (1 / 128, STEP = 2^-19)
RESULT (grain, POSITION(bed[7]))
RESULT (spin, ANGULAR_VELOCITY(rig.ball[2]))
RESULT (tools, MASS(tools))
)";

const std::string kLoad = "LOAD STATE (\"bed.h5\")\n";

void settle(const Sandbox& sandbox, const std::string& more = "") {
  REQUIRE(sandbox.run(kBed + more).status == 0);
  sandbox.write("bed.h5", sandbox.read("out/states/bed.h5"));
}

TEST_CASE("a loaded state goes on with the bits of the macro that saved it") {
  const Sandbox sandbox;
  settle(sandbox, kLater);
  const nlohmann::json expected = sandbox.summary()["results"];
  REQUIRE(sandbox.run(kWorld + kLoad + kLater).status == 0);
  CHECK(sandbox.summary()["results"] == expected);
}

TEST_CASE("materials and properties are those of the loading macro") {
  Sandbox sandbox;
  settle(sandbox);
  sandbox.options.input.settings = {"density=4000"};
  const std::string density = "PRINT (ROUND(MASS(bed) / VOLUME(bed)), COUNT(bed), MASS(rig.ball[2]))";
  checkPrints(sandbox.run(kWorld + kLoad + density), "4000 59 0.002");
  const std::string own =
      "CREATE CLUSTER (bed, DENSITY = 900)\nCREATE OBJECT (rig.ball[2], SPHERE, 1, 1, 1, 0.005, MASS = 3)\n";
  checkPrints(sandbox.run(kWorld + own + kLoad + density + "\nPRINT (POSITION.Z(rig.ball[2]) < 0.03)"), "900 59 3\n1");
}

TEST_CASE("solids that static friction holds on a slope stay still through saving, loading and turning") {
  const std::string slope = kSi + R"(SET GRAVITY (2, 0, -10)
SET CONTACT (STIFFNESS = 1e6, FRICTION = 0.5, STATIC_FRICTION = 0.7, ROLLING_FRICTION = 0.5, RESTITUTION = 0.1)
)";
  const Sandbox sandbox;
  checkHolds(slope + R"(CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
CREATE OBJECT (block, CUBOID, 0, 0, 0, 0.5, 0.5, 0.125, MASS = 2)
CREATE OBJECT (twin, CUBOID, 0, 0, 0.125, 0.5, 0.5, 0.25, MASS = 2)
CREATE OBJECT (disc, CYLINDER, 0.125, 0.125, 0.25, 0.125, 0.125, 0.3, 0.1, MASS = 1)
CREATE OBJECT (ball, SPHERE, 0.35, 0.35, 0.3, 0.05, MASS = 1)
CREATE OBJECT (leg[1], CUBOID, 1, 0, 0, 1.1, 0.3, 0.1, MASS = 1)
CREATE OBJECT (leg[2], CUBOID, 1.3, 0, 0, 1.4, 0.3, 0.1, MASS = 2)
CREATE OBJECT (bench, COMPOUND, leg[1], leg[2])
RUN (1)
EXPECT (KINETIC_ENERGY(ALL) < 1e-16)
SAVE STATE ("bed.h5"))",
             sandbox);
  sandbox.write("bed.h5", sandbox.read("out/states/bed.h5"));
  const std::string watch = "TRACK (motion, KINETIC_ENERGY(ALL))\nRUN (0.02)\n";
  const std::string still = watch + "EXPECT (MAX_OF(motion), 0, 1e-12)";  // 2e-5 if one pair forgets
  checkHolds(slope + kLoad + still, sandbox);
  checkHolds(slope + "CREATE OBJECT (disc, CYLINDER, 0.125, 0.125, 0.25, 0.125, 0.125, 0.3, 0.1, MASS = 1)\n" + kLoad +
                 "PRINT (floor, block, twin, ball, bench)\n" + kLoad + still,
             sandbox);
  checkHolds(slope + kLoad + "ROTATE OBJECT (ALL, 1, 2, 3, 90[deg], 0, 90[deg])\nSET GRAVITY (-10, 2, 0)\n" + still,
             sandbox);
  // The twins swap their order, so the friction between them must build up anew.
  checkHolds(slope + "CREATE OBJECT (twin, CUBOID, 0, 0, 0.125, 0.5, 0.5, 0.25, MASS = 2)\n" + kLoad + watch +
                 "EXPECT (MAX_OF(motion) > 1e-9)\nRUN (1)\nEXPECT (POSITION.X(twin), 0.25, 1e-3)",
             sandbox);
}

TEST_CASE("a state that does not fit is refused") {
  const Sandbox sandbox;
  settle(sandbox);
  checkRefused(sandbox.run(kSi + kLoad), "CREATE MATERIAL (sand");
  checkRefused(sandbox.run("SET UNITS (cm_g_us)\n" + kLoad), "SET UNITS (m_kg_s)");
  checkRefused(sandbox.run(kWorld + "CREATE OBJECT (floor, SPHERE, 0, 0, 0, 1)\n" + kLoad), "another shape or size");
  checkRefused(sandbox.run(kWorld + kLoad + "PRINT (MASS(bedd))"), "bedd");
  checkRefused(sandbox.run(kSi + "LOAD STATE (\"main.macro\")"), "a file that SAVE STATE wrote");
  checkRefused(sandbox.run(kSi + "SAVE STATE (\"../bed.h5\")"), "without a folder");
}

}  // namespace
}  // namespace pawl::test

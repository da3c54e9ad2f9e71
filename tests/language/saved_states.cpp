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

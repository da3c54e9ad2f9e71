// Laws and control systems give the same bits on any thread count and with any recording, under both methods.

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

namespace pawl::test {
namespace {

const std::string kBed = kSi + R"(
SET GRAVITY (0, 0, -50)
SET CONTACT (STIFFNESS = 2e3)
CREATE OBJECT (floor, PLANE, 0, 0, 0, 0, 0, 1)
SET MOTION (floor, POSITION = (0, 0, 0.001 * SIN(900 * TIME)))
CREATE CLUSTER (bed, DENSITY = 2000)
FILL CLUSTER (bed, BOX, 0, 0, 0, 0.06, 0.06, 0.03, 0.0018, 0.0022, COUNT = 1300)
SET COHESION (bed, 1e-3)
CREATE FIELD (wind, bed, FORCE = -0.01 * (VELOCITY(EACH) - VELOCITY(bed)))
CREATE OBJECT (probe, SPHERE, 0.03, 0.03, 0.0351, 0.005, VELOCITY = (0, 0, -1))
CREATE SPRING (coil, probe, bed[7], 0.031, 0.03, 0.036, POSITION(bed[7]), STIFFNESS = 50, DAMPING = 0.1)
STATE felt = 0
SET RATE (felt, CONTACT_FORCE.Z(probe) + ACCELERATION.X(bed[900]))
CONTROLSYSTEM press (EVERY = 1e-3)
  SET VALUE (FORCE_EXT.Z(probe) = -felt - 0.01 * COUNT_OVER(bed, POSITION.Z(EACH) > 0.028))
END CONTROLSYSTEM
WHEN POSITION.Z(probe) < 0.034
  SET VALUE (RADIUS(probe) = 0.00501)
END WHEN
)";

const std::string kSwarm = kSi + R"(
SET GRAVITATION (ALL, G = 1, SOFTENING = 0.05)
CREATE CLUSTER (bed, MASS = 0.002, INTERACTION_MODE = NO_INTERACTION)
FILL CLUSTER (bed, BOX, 0, 0, 0, 1, 1, 1, 0.01, 0.01, COUNT = 400)
CREATE OBJECT (probe, SPHERE, 2, 0, 0, 0.1, MASS = 0.1, ANGULAR_VELOCITY = (9, 0, 0))
CREATE SPRING (coil, probe, bed[7], 2, 0, 0, POSITION(bed[7]), STIFFNESS = 5000, ACTS = TENSION)
STATE felt = 0
CONTROLSYSTEM press
  IF TIME < 0.004
    SET VALUE (FORCE_EXT.X(probe) = 30 * SIN(500 * TIME))
  END IF
END CONTROLSYSTEM
SET RATE (felt, ACCELERATION.X(probe))
)";

const std::string kRecording = R"(
RECORD (pull, TENSION(coil))
RECORD (tilt, ORIENTATION(probe) + ANGLE(probe))
RECORD (energy, ENERGY())
TRACK (shake, ACCELERATION(bed[3]))
)";

nlohmann::json resultsOf(const std::string& macro, int threads) {
  Sandbox sandbox;
  sandbox.options.threads = threads;
  const Reply reply = sandbox.run(macro + R"(
RUN (0.006, RECORD_EVERY = 2.3e-4)
RUN (0.004, RECORD_EVERY = 1e-3)
RESULT (sums, SUM_OVER(ALL, POSITION(EACH) + 1 * VELOCITY(EACH)))
RESULT (rest, (felt, 1 * WORK(coil), 1 * ANGULAR_VELOCITY.Y(probe)))
)");
  REQUIRE_MESSAGE(reply.status == 0, reply.err);
  return sandbox.summary()["results"];
}

TEST_CASE("laws and control systems give the same bits on any thread count and with any recording") {
  for (const std::string& model : {kBed, kSwarm}) {
    const nlohmann::json alone = resultsOf(model, 1);
    CHECK(alone["rest"][0] != 0);
    CHECK(resultsOf(model, 3) == alone);
    CHECK(resultsOf(model + kRecording, 1) == alone);
    CHECK(resultsOf(model + kRecording, 2) == alone);
  }
}

}  // namespace
}  // namespace pawl::test

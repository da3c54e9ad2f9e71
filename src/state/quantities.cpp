#include "state/quantities.hpp"

#include <algorithm>

#include "state/measures.hpp"

namespace pawl {
namespace {

using namespace dimension;
using namespace measure;
using enum Reads;

constexpr bool kVector = true, kNumber = false;
constexpr ItemKinds kBody = anyOf(ItemKind::Body), kCylinder = anyOf(ItemKind::Cylinder);
constexpr ItemKinds kRotary = anyOf(ItemKind::RotarySpring), kFlow = anyOf(ItemKind::Flow);

// clang-format off
constexpr auto kQuantities = std::to_array<Quantity>({
    {"POSITION", "item", kLength, kVector, {kPoints}, Motion, position,
     "Where a marker or a centre of mass is. For a plane, the point that it was made with.", "VELOCITY"},
    {"VELOCITY", "item", kSpeed, kVector, {kPoints}, Motion, velocity, "The velocity of a marker or a centre of mass.", "ACCELERATION"},
    {"ACCELERATION", "item", kAcceleration, kVector, {kPoints}, Forces, acceleration, "The acceleration of a marker or a centre of mass."},
    {"DISTANCE", "a, b", kLength, kNumber, {kPoints, kPoints}, Motion, distance, "The distance between two POSITIONs.", "DISTANCE_RATE"},
    {"DISTANCE_RATE", "a, b", kSpeed, kNumber, {kPoints, kPoints}, Motion, distanceRate, "How fast their DISTANCE grows."},
    {"ANGULAR_VELOCITY", "item", kSpin, kVector, {kBodies}, Motion, angularVelocity,
     "In world axes. Of several bodies, the mean weighted by mass.", "ANGULAR_ACCELERATION"},
    {"ANGULAR_ACCELERATION", "item", kSpinRate, kVector, {kBodies}, Forces, angularAcceleration,
     "In world axes. Contact counts in it only for a body whose orientation matters, as with a marker."},
    {"ANGLE", "item", kAngle, kVector, {kBodies}, Angles, angle,
     "The integral of ANGULAR_VELOCITY over time from 0, so it counts on past a full turn.", "ANGULAR_VELOCITY"},

    {"RELATIVE_POSITION", "a, b, [axes]", kLength, kVector, {kPoints, kPoints, kFrames}, Motion, relativePosition,
     "From b to a, in the axes of a body, or else the world's."},
    {"RELATIVE_VELOCITY", "a, b, [axes]", kSpeed, kVector, {kPoints, kPoints, kFrames}, Motion, relativeVelocity,
     "Of a, as seen by someone who moves and turns with b."},
    {"RELATIVE_ACCELERATION", "a, b, [axes]", kAcceleration, kVector, {kPoints, kPoints, kFrames}, Forces, relativeAcceleration,
     "Of a, as seen by someone who moves and turns with b."},
    {"RELATIVE_ANGULAR_VELOCITY", "a, b, [axes]", kSpin, kVector, {kFrames, kFrames, kFrames}, Motion, relativeAngularVelocity,
     "Of a, less that of b."},
    {"ORIENTATION", "a, [b]", kAngle, kVector, {kFrames, kFrames}, Motion, orientation,
     "The angles that ROTATE takes to turn b's axes, or else the world's, into a's: about Y, then X, then Z."},
    {"ROTATION", "a, [b]", kAngle, kVector, {kFrames, kFrames}, Motion, rotation,
     "The same turn as its axis, in b's axes, times its angle, which is at most PI."},
    {"QUATERNION", "a, [b]", kRatio, kVector, {kFrames, kFrames}, Motion, quaternion, "The same turn's quaternion: its x, y and z."},
    {"QUATERNION_W", "a, [b]", kRatio, kNumber, {kFrames, kFrames}, Motion, quaternionW, "Its w, which is never negative."},
    {"AXIS_X", "body", kRatio, kVector, {kFrames}, Motion, axisX, "Where its own X points. DOT takes a vector into its axes."},
    {"AXIS_Y", "body", kRatio, kVector, {kFrames}, Motion, axisY, "Where its own Y points."},
    {"AXIS_Z", "body", kRatio, kVector, {kFrames}, Motion, axisZ, "Where its own Z points."},
    {"DEFLECTION", "point, a, b", kLength, kVector, {kPoints, kPoints, kPoints}, Motion, deflection,
     "The shortest way to the point from the line through a and b."},

    {"MASS", "item", kMass, kNumber, {kBodies | kFlow}, Motion, mass,
     "The total mass. A plane has none. Of a source or a sink, what has passed so far.", kSteady},
    {"VOLUME", "item", kVolume, kNumber, {kBodies}, Motion, volume, "The total volume. Only spheres have one.", kSteady},
    {"RADIUS", "item", kLength, kNumber, {kBody}, Motion, radius, "A sphere's radius.", kSteady},
    {"COUNT", "item", kRatio, kNumber, {kBodies | kFlow}, Motion, count,
     "How many bodies there are, not counting deleted ones. Of a source or a sink, how many have passed so far.", kSteady},
    {"INERTIA", "item", kInertia, kVector, {kBodies}, Motion, inertia, "The principal moments about the centre of mass, ascending.", kSteady},
    {"CONTACT_FORCE", "item", kForce, kVector, {kBodies}, Contacts, contactForce, "The sum of the contact forces on it."},
    {"FORCE_EXT", "item", kForce, kVector, {kBodies}, Laws, externalForce, "Its constant force, and what control systems add to that."},
    {"MOMENT_FORCE_EXT", "item", kMoment, kVector, {kBodies}, Laws, externalMoment,
     "Its constant moment, and what control systems add to that."},

    {"LENGTH", "element", kLength, kNumber, {kLineElements}, Motion, coordinate, "The distance between its ends.", "RATE"},
    {"RATE", "element", kSpeed, kNumber, {kLineElements}, Motion, rate, "How fast its LENGTH grows."},
    {"TENSION", "element", kForce, kNumber, {kLineElements}, Laws, effort, "Its pull. A push is negative."},
    {"TWIST", "element", kAngle, kNumber, {kRotary}, Motion, coordinate,
     "The turn of a against b about the axis, from 0 as built, and counted on past a full turn.", "TWIST_RATE"},
    {"TWIST_RATE", "element", kSpin, kNumber, {kRotary}, Motion, rate, "How fast its TWIST grows."},
    {"TORQUE", "element", kMoment, kNumber, {kRotary}, Laws, effort, "The moment with which it resists a positive TWIST."},
    {"FORCE", "element", kForce, kVector, {kLineElements | anyOf(ItemKind::Force)}, Laws, force,
     "On its first body, in world axes. Of a field, the sum."},
    {"POWER", "element", kPower, kNumber, {kElements}, Laws, power, "What it puts into its bodies. A damper's is negative."},
    {"WORK", "element", kEnergy, kNumber, {kElements}, Laws, work, "The integral of its POWER since it was made.", "POWER"},
    {"PRESSURE_A", "cylinder", kStress, kNumber, {kCylinder}, Motion, pressureA, "In the chamber that extends it."},
    {"PRESSURE_B", "cylinder", kStress, kNumber, {kCylinder}, Motion, pressureB, "In the chamber that retracts it."},

    {"KINETIC_ENERGY", "[item]", kEnergy, kNumber, {kBodies}, Motion, kinetic, "Of translation and rotation."},
    {"ENERGY", "", kEnergy, kNumber, {}, Contacts, energy,
     "Kinetic, gravitational and elastic energy of the whole model. That of GRAVITY is zero at the origin."},
    {"MOMENTUM", "[item]", kMomentum, kVector, {kBodies}, Motion, momentum, "The total linear momentum."},
    {"ANGULAR_MOMENTUM", "[item]", kAngularMomentum, kVector, {kBodies}, Motion, angularMomentum, "About the origin."},
    {"MAX_OVERLAP", "", kLength, kNumber, {}, Overlap, maxOverlap, "The deepest overlap of any contact, now."},
});
// clang-format on

}  // namespace

std::span<const Quantity> quantities() { return kQuantities; }

Sensor sensorOf(std::string_view quantity, const QuantityItems& items) {
  const auto row =
      static_cast<uint32_t>(std::ranges::find(kQuantities, quantity, &Quantity::name) - kQuantities.begin());
  Sensor sensor{Sensor::Kind::Quantity, row, items};
  for (size_t k = 1; k < items.size(); ++k) sensor.items[k] = kQuantities[row].accepts[k] != 0 ? items[k] : kGround;
  return sensor;
}

}  // namespace pawl

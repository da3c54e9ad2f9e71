#pragma once

// What the rows of the quantity table call. A number comes as x.

#include "state/quantities.hpp"

namespace pawl::measure {

using Measure = Vec3(const Snapshot&, const QuantityItems&);

// body_measures.cpp
Measure position, velocity, acceleration, distance, angularVelocity, angularAcceleration, angle;
Measure mass, volume, radius, count, inertia, contactForce, externalForce, externalMoment;
Measure kinetic, energy, momentum, angularMomentum, maxOverlap;

// relative_measures.cpp
Measure distanceRate, relativePosition, relativeVelocity, relativeAcceleration, relativeAngularVelocity;
Measure orientation, rotation, quaternion, quaternionW, axisX, axisY, axisZ, deflection;

// element_measures.cpp
Measure coordinate, rate, effort, force, power, work, pressureA, pressureB;

}  // namespace pawl::measure

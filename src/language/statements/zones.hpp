#pragma once

// The regions of FILL CLUSTER, sources and sinks, and what particles must keep clear of in them.

#include "language/session.hpp"
#include "parts/packing.hpp"

namespace pawl {

/// For BOX and for CYLINDER: before..., the keyword, its numbers, after...
std::array<std::vector<Parameter>, 2> zoneForms(const std::vector<Parameter>& before,
                                                const std::vector<Parameter>& after);
/// r_min and r_max.
std::vector<Parameter> radiusParameters();
Parameter containerOption();

/// From the keyword on, which is the argument of this number.
Zone zoneOf(const Arguments& given, size_t keyword);
/// The radii that end a statement's arguments.
std::pair<double, double> radiiOf(const Arguments& given);
/// kNone without the option.
BodyId containerOf(const Session& session, const Arguments& given);

std::variant<Box, Cylinder> regionOf(const Zone& zone);
/// Below 0 inside.
double distanceTo(const Zone& zone, Vec3 point);
/// Its width along a unit vector.
double depthOf(const Zone& zone, Vec3 direction);
double leastDepthOf(const Zone& zone);

/// Takes a source or a sink along with its subsystem. Throws if that leaves a box askew.
void moveZone(Flow& flow, const std::function<Vec3(Vec3)>& placeOf);

/// The container, and all bodies that interact and may reach into the zone.
struct Obstacles {
  Obstacles(const Session& session, const Zone& zone, BodyId container);

  std::vector<Ball> balls;
  std::vector<HalfSpace> walls;
  std::vector<SolidObstacle> solids;
};

void addParticle(Session& session, const Traits& traits, Ball ball, Vec3 velocity, Vec3 spin);

}  // namespace pawl

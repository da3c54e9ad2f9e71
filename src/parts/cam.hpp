#pragma once

// Disc cams, from the motion that their follower is to make.

#include <array>
#include <functional>

#include "geometry/drafting.hpp"

namespace pawl {

/// It turns about the origin, and its follower is on the +Y side. A rocker's pivot is on +X.
struct Cam {
  std::function<std::array<double, 3>(double angle)> law;  // the lift, with two derivatives
  bool isFlat, isRocker, isInternal, isClockwise;
  double base;        // the cam's radius at no lift
  double roller;      // its radius; 0 for a knife edge
  double offset;      // of a slider's line along X, or of a rocker's flat face from its pivot
  double pivot, arm;  // from the origin to the pivot, and from that to the roller
};

struct CamDesign {
  Pieces outline;
  std::vector<double> angles, pressureAngles, curvatures;  // over a whole turn; a curvature is above 0 where convex
};

/// Throws if the law does not close or is too abrupt, or if the cam would be undercut.
CamDesign designCam(const Cam& cam, double tolerance);

}  // namespace pawl

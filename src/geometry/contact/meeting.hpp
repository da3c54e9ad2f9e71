#pragma once

// Where two features touch, or nearly do: the local minima of their distance whose normals both of them have.

#include <vector>

#include "geometry/feature.hpp"

namespace pawl {

/// The lengths that a look at two bodies, A and B, works with.
struct Margins {
  double size;     // the smaller body's least width
  double lever;    // how far a turn of A by one radian may move its surface
  double reach;    // gaps up to this are reported
  double deepest;  // no overlap can have grown deeper, so two features that seem to are back to back
  double depth;    // about how deep they are, or soon will be
  double time;
  double range;  // features that are further apart need no look
};

/// A surface near one of its points: a plane, or all that is `radius` from a point or from a line.
struct Core {
  Vec3 centre;
  double radius = 0;     // below 0 if it is hollow
  Vec3 along;            // the line's direction, if it is one
  double curvature = 0;  // the surface's mean one
  double doubt = 0;      // a radius of curvature of the surface that this leaves out
  bool isFlat = false;
};

/// All in B's axes.
struct Meeting {
  Vec3 point;   // halfway between the surfaces
  Vec3 normal;  // towards A
  double depth;
  Core ofA, ofB;
  const Feature *a, *b;
  Vec3 drift;     // the velocity of A's surface over B's that a formula of the time gives
  bool isSpread;  // one of several round a circle that touches everywhere at once
};

/// How far the bodies must move before the features can meet, by their normals alone. Infinite if they never can.
double turnToMeet(const Feature& a, const Feature& b, const Axes& aInB, double lever);

/// Appends what is within the margins. Returns a distance that the two are at least apart by, or else 0.
double meet(const Feature& a, const Feature& b, const Transform& aInB, const Margins& margins,
            std::vector<Meeting>& found);

}  // namespace pawl

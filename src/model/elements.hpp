#pragma once

// What pushes, pulls and drives bodies. Each law is a Formula, so the solvers know only these few kinds.

#include <cstdint>
#include <string>
#include <vector>

#include "base/dimension.hpp"
#include "base/rotation.hpp"
#include "expression/formula.hpp"

namespace pawl {

using BodyId = uint32_t;

/// A point on a body or on the ground.
struct Anchor {
  BodyId body = kNone;
  uint32_t marker = kNone;  // if it has one, it goes where that goes
  Vec3 offset;              // from the marker, or else the centre of mass, in the body's own axes
};

/// Acts between two bodies along one coordinate: the distance of its anchors, or the twist of `a` against `b`.
struct Connector {
  std::string name;
  Place place;
  Anchor a, b;
  bool isRotary = false;
  Vec3 axisInA;        // of a rotary one
  Rotation unturned;   // a's attitude in b's axes, as built
  uint32_t turns = 0;  // the cell that integrates the twist's rate, which tells whole turns

  Formula effort;  // of the coordinate and its rate; it acts to lessen the coordinate
  Formula energy;  // what it stores, of the same two
  /// The most that it can bring into play at once, as a stop does. The cycle loop keeps its step short enough for that.
  double suddenStiffness = 0, suddenDamping = 0;

  uint32_t work = 0;           // a cell
  uint32_t pressures = kNone;  // a cylinder's two cells
  bool isDeleted = false;
};

/// A force and a moment at a point of one body, or at the centre of each body of a set.
struct Force {
  std::string name;
  Place place;
  Item on;
  Anchor at;    // only if `on` is one body
  Formula law;  // six outputs
  bool isInBodyAxes = false;
  uint32_t control = kNone;  // the control system whose FORCE_EXT this is
  uint32_t work = 0;         // a cell
  bool isDeleted = false;
};

/// Moves bodies as one rigid whole, whatever pushes them.
struct ForcedMotion {
  struct Member {
    BodyId id;
    Vec3 offsetInBody;  // from the centre that the laws are for
  };

  Place place;
  std::vector<Member> members;
  bool placesCentre = false;  // else the position follows from the velocity
  Formula law;                // position, velocity and spin
  Formula rates;              // acceleration and the rate of spin; NaN if they cannot be had
};

/// A STATE.
struct StateVariable {
  std::string name;
  uint32_t cell;  // its first
  bool isVector;
  Dimension dimension;
};

/// How fast one cell changes.
struct Rate {
  std::string subject;  // for messages
  Place place;
  Formula law;
  Formula bend;                // the law's own derivative in time, for a forced motion that reads the cell
  uint32_t connector = kNone;  // if it is an inner state of one
};

struct Curve {
  std::string name;
  Formula law;  // of one argument
  Dimension abscissa = dimension::kBare, ordinate = dimension::kBare;
};

}  // namespace pawl

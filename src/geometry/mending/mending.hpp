#pragma once

// Makes a sound Mesh of triangles as CAD programs write them.

#include <cstddef>
#include <optional>

#include "geometry/mesh.hpp"

namespace pawl {

struct MendOrder {
  std::optional<double> gap;  // the widest that is closed; by default kGapShare of the diagonal
  bool wantsSheet = false;    // even if it is closed

  static constexpr double kGapShare = 1e-5;
  bool operator==(const MendOrder&) const = default;
};

struct MendedMesh {
  Mesh mesh;  // Closed or TwoSided; a sheet's front is as most triangles of each piece wound

  size_t flat = 0, doubled = 0, split = 0, turned = 0;  // triangles
  size_t solids = 0, cavities = 0;
  std::optional<Vec3> overlap;  // a point in two solids

  struct Opening {
    Vec3 from, to;
    size_t triangles;  // on this edge
    size_t edges;      // that are open in all
  };
  std::optional<Opening> opening;  // the longest
};

/// `raw` may break every rule of a Mesh. Throws if nothing is left of it, or if it is closed but has no inside.
MendedMesh mend(Mesh raw, const MendOrder& order);

/// Makes the back the front.
void turnOver(Mesh& mesh);

}  // namespace pawl

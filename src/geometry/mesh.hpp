#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/vec3.hpp"

namespace pawl {

/// Triangles that share their corners. None is without area, and neighbours wind the same way: counterclockwise, seen
/// from the front.
struct Mesh {
  enum class Kind : uint8_t {
    Closed,    // it bounds a solid, and its front is outside
    TwoSided,  // an open sheet of no thickness
    OneSided,  // one that bodies pass through from behind
  };

  std::vector<Vec3> vertices;
  std::vector<std::array<uint32_t, 3>> triangles;
  Kind kind = Kind::Closed;

  bool operator==(const Mesh&) const = default;
};

}  // namespace pawl

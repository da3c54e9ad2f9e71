#pragma once

// STL and OBJ. Their triangles are as the file has them, and still need mending.

#include <cstddef>
#include <string>

#include "base/source.hpp"
#include "geometry/mesh.hpp"

namespace pawl {

constexpr size_t kLargestMeshFile = size_t{1} << 30U;  // bytes

/// Tells the format by the content.
Mesh readMesh(const std::string& name, std::string bytes);

Mesh readObj(const Source& source);

}  // namespace pawl

#pragma once

// Shapes in an Archive. Only what they are made from is stored.

#include "base/archive.hpp"
#include "geometry/solid.hpp"

namespace pawl {

inline void keep(Archive& archive, Vec2& v) { archive.value(v.x), archive.value(v.y); }
inline void keep(Archive& archive, Pose& pose) { archive("position", pose.position)("attitude", pose.attitude); }
void keep(Archive& archive, Piece& piece);
void keep(Archive& archive, SharedSolid& solid);

}  // namespace pawl

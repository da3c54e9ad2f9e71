#pragma once

#include <vector>

#include "geometry/lump.hpp"
#include "language/statements/properties.hpp"

namespace pawl {

/// Makes the body that a CREATE OBJECT names, with the properties among its options. `traits` lack only the groups.
BodyId createBody(Session& session, const Arguments& given, Traits traits, double radius, const Pose& pose);
/// The same, but the caller declares its name.
BodyId addObject(Session& session, const Arguments& given, Traits traits, double radius, const Pose& pose);
void removeBody(Session& session, BodyId id);

/// Makes a body of one lump. Its pose in the world gives the body's own axes.
BodyId createSolid(Session& session, const Arguments& given, Lump lump);

/// The angle of a partial body. Null is a full turn, and so is one but for rounding, as 360[deg] or 6.283185 is.
double sweepOf(const Argument* given);

/// The row of CREATE OBJECT (name, SHAPE, positional..., options..., properties).
Statement solidStatement(std::string_view shape, std::vector<Parameter> positional, std::vector<Parameter> options,
                         std::function<void(Session&, const Arguments&)> create, std::string_view help);

}  // namespace pawl

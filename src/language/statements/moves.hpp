#pragma once

// What the statements that edit bodies share.

#include <array>

#include "language/session.hpp"
#include "language/statements/families.hpp"

namespace pawl {

/// OBJECT, OBJECTGROUP or OBJECTSUPERGROUP, as the second word of a statement.
struct Level {
  ItemKind kind;
  std::string_view help;

  Parameter what() const { return parameter::item("what", kBodies, help); }
  Item itemOf(const Session& session, const Argument& what) const {
    return kind == ItemKind::Body ? what.item() : setNamedBy(session, what, kind);
  }
  /// For a statement whose first argument is `what`.
  auto applying(void (*edit)(Session&, Item, const Arguments&)) const {
    return [*this, edit](Session& session, const Arguments& given) { edit(session, itemOf(session, given[0]), given); };
  }
};

using LevelNames = std::array<std::string_view, 3>;

constexpr auto kLevels = std::to_array<Level>({{ItemKind::Body, "A body, or several."},
                                               {ItemKind::Group, "A group, or any body in it."},
                                               {ItemKind::Supergroup, "A supergroup, or any body in it."}});

/// Moves bodies so that the point `from` comes to `to`.
void translate(Session& session, Item what, Vec3 from, Vec3 to);
/// False for a particle that looks the same however it is turned, and whose axes nothing has asked for.
bool hasAxes(const Session& session, BodyId id);

/// About the world's Y, then X, then Z.
inline Rotation turnInOrder(Vec3 angles) {
  return Rotation::by({0, 0, angles.z}) * Rotation::by({angles.x, 0, 0}) * Rotation::by({0, angles.y, 0});
}

}  // namespace pawl

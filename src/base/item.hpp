#pragma once

#include <compare>
#include <cstdint>

namespace pawl {

constexpr uint32_t kNone = UINT32_MAX;

enum class ItemKind : uint8_t {
  Body,
  Cluster,
  Group,
  Supergroup,
  Marker,
  Material,
  Ground,
  All,
  Each,    // the body at hand, in a field or a sum
  Spring,  // these three are Connectors; a damper or an actuator is a Spring
  Cylinder,
  RotarySpring,
  Force,
  Curve,
  State,
  Control,
  Element,  // a piece of a drawing
  Flow,     // a source or a sink of particles
};

/// Something that a macro made. Ids are never reused.
struct Item {
  ItemKind kind;
  uint32_t id;

  bool isSet() const { return kind == ItemKind::Cluster || kind == ItemKind::Group || kind == ItemKind::Supergroup; }
  bool isConnector() const { return kind >= ItemKind::Spring && kind <= ItemKind::RotarySpring; }
  auto operator<=>(const Item&) const = default;
};

/// The kinds of item that some place accepts, one bit each.
using ItemKinds = uint32_t;

template <class... Kinds>
constexpr ItemKinds anyOf(Kinds... kinds) {
  return ((1U << static_cast<unsigned>(kinds)) | ...);
}

constexpr ItemKinds kSets = anyOf(ItemKind::Cluster, ItemKind::Group, ItemKind::Supergroup);
constexpr ItemKinds kBodies = kSets | anyOf(ItemKind::Body, ItemKind::All);
constexpr ItemKinds kPoints = kBodies | anyOf(ItemKind::Marker, ItemKind::Ground);
constexpr ItemKinds kFrames = anyOf(ItemKind::Body, ItemKind::Marker, ItemKind::Ground);  // what has axes
constexpr ItemKinds kLineElements = anyOf(ItemKind::Spring, ItemKind::Cylinder);
constexpr ItemKinds kElements = kLineElements | anyOf(ItemKind::RotarySpring, ItemKind::Force);

constexpr Item kEverything{ItemKind::All, 0}, kGround{ItemKind::Ground, 0};

}  // namespace pawl

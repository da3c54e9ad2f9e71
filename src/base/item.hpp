#pragma once

#include <compare>
#include <cstdint>

namespace pawl {

constexpr uint32_t kNone = UINT32_MAX;

enum class ItemKind : uint8_t { Body, Cluster, Group, Supergroup, Marker, Material, Ground, All };

/// Something that a macro made. Ids are never reused.
struct Item {
  ItemKind kind;
  uint32_t id;

  bool isSet() const { return kind == ItemKind::Cluster || kind == ItemKind::Group || kind == ItemKind::Supergroup; }
  auto operator<=>(const Item&) const = default;
};

/// The kinds of item that some place accepts, one bit each.
using ItemKinds = uint16_t;

template <class... Kinds>
constexpr ItemKinds anyOf(Kinds... kinds) {
  return static_cast<ItemKinds>(((1U << static_cast<unsigned>(kinds)) | ...));
}

constexpr ItemKinds kSets = anyOf(ItemKind::Cluster, ItemKind::Group, ItemKind::Supergroup);
constexpr ItemKinds kBodies = kSets | anyOf(ItemKind::Body, ItemKind::All);
constexpr ItemKinds kPoints = kBodies | anyOf(ItemKind::Marker, ItemKind::Ground);

}  // namespace pawl

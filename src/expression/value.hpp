#pragma once

#include <cmath>
#include <cstdint>
#include <string>

#include "base/dimension.hpp"
#include "base/item.hpp"
#include "base/source.hpp"
#include "base/vec3.hpp"
#include "expression/name.hpp"

namespace pawl {

/// What an expression gives. Numbers are in the units of the file that it stands in.
struct Value {
  enum class Kind : uint8_t {
    Number,
    Vector,
    Text,
    Item,
    Name,     // one that has no value: a word, or an item still to be made
    Unknown,  // in a rehearsal, something that only the real run can tell
  };

  Value() : vector{} {}
  explicit Value(double number, Dimension of = dimension::kBare) : kind(Kind::Number), dimension(of), vector{number} {}
  explicit Value(Vec3 components, Dimension of = dimension::kBare)
      : kind(Kind::Vector), dimension(of), vector(components) {}
  explicit Value(Place quoted) : kind(Kind::Text), text(quoted) {}
  explicit Value(Item made) : kind(Kind::Item), item(made) {}
  explicit Value(const Name& unbound) : kind(Kind::Name), name(unbound) {}
  static Value truth(bool holds) { return Value(holds ? 1 : 0); }

  Kind kind = Kind::Unknown;
  Dimension dimension = dimension::kBare;
  union {
    Vec3 vector;  // a number is its x
    Place text;   // where it stands, which also tells the folder that a path starts from
    Item item;
    Name name;
  };

  double number() const { return vector.x; }
  bool isNumber() const { return kind == Kind::Number; }
  bool isVector() const { return kind == Kind::Vector; }
  bool isState() const { return kind == Kind::Item && item.kind == ItemKind::State; }
  bool isNumeric() const { return kind <= Kind::Vector; }
  /// False for what a rehearsal cannot know. There a measured number is NaN, which keeps its kind and dimension.
  bool isDefined() const { return isNumeric() ? !std::isnan(vector.x + vector.y + vector.z) : kind != Kind::Unknown; }

  /// "a number", "a vector".
  const char* kindName() const {
    constexpr const char* kNames[] = {"a number", "a vector", "a string", "an item", "a name", "a value"};
    return kNames[static_cast<int>(kind)];
  }
};

}  // namespace pawl

#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/item.hpp"

namespace pawl {

enum class ContactModel : uint8_t { Linear, Hertz, Hysteretic };

/// Which contacts of a pair count, by their normals against the bodies' own Z.
enum class ContactDirection : uint8_t { Any, Radial, Axial };

/// A coefficient of friction that depends on the speed of sliding or on the normal force.
struct FrictionCurve {
  bool isOfLoad = false;
  std::vector<double> values;  // at the nodes that frictionNode() gives
};

/// What the user said about contact at one level: the default, a body, or a rule for a pair.
struct ContactSettings {
  std::optional<ContactModel> model;
  std::optional<double> stiffness, tangentialStiffness, overlap;
  std::optional<double> restitution, friction, staticFriction, rollingFriction;
  std::optional<bool> interacts;
  std::optional<ContactDirection> direction;
  std::shared_ptr<const FrictionCurve> frictionCurve;  // it overrules `friction`

  bool operator==(const ContactSettings&) const = default;

  /// Takes over whatever `other` states, and keeps the rest.
  void update(const ContactSettings& other) {
    const auto take = [&](auto... members) {
      ((this->*members = other.*members ? other.*members : this->*members), ...);
    };
    if (other.friction) frictionCurve.reset();
    using S = ContactSettings;
    take(&S::model, &S::stiffness, &S::tangentialStiffness, &S::overlap, &S::restitution, &S::friction,
         &S::staticFriction, &S::rollingFriction, &S::interacts, &S::direction, &S::frictionCurve);
  }
};

struct PairRule {
  ContactSettings settings;
  uint64_t order = 0;  // of two equally narrow rules, the later wins
};

/// For all pairs whose names fit two patterns, in which * stands for any text and ? for one character.
struct NameRule {
  std::string first, second;
  ContactSettings settings;
};

struct ContactRules {
  ContactSettings defaults;
  std::map<std::pair<Item, Item>, PairRule> pairs;  // the lower item first
  std::vector<NameRule> byName;                     // the later wins
  uint64_t statements = 0;

  void update(Item a, Item b, const ContactSettings& settings) {
    PairRule& rule = pairs[std::minmax(a, b)];
    rule.settings.update(settings);
    rule.order = ++statements;
  }
};

}  // namespace pawl

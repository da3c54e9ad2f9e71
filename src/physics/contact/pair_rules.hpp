#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "model/model.hpp"
#include "physics/contact/law.hpp"

namespace pawl {

/// Answers whether and how two bodies touch, from the defaults, their own properties and the rules for pairs.
class PairRules {
 public:
  explicit PairRules(const Model& model);

  /// Bodies of one kind get the same answers.
  uint32_t kindOf(BodyId id) const {
    if (singledOut_.empty()) return model_.bodies[id].traits;
    const auto found = singledOut_.find(id);
    return found != singledOut_.end() ? found->second : model_.bodies[id].traits;
  }
  size_t kinds() const { return model_.traits.size() + ownKinds_; }

  /// Nothing if the two pass through each other.
  std::optional<ContactSettings> settingsOf(BodyId a, BodyId b) const;
  std::optional<ContactLaw> lawOf(BodyId a, BodyId b) const;

  bool neverTouches(BodyId id) const;
  /// The most force a length that any contact of this body can have, as a constant and a factor on its radius.
  struct StiffnessBound {
    double constant = 0, perRadius = 0;
    bool mayBeAutomatic = false;
  };
  StiffnessBound stiffnessBound(BodyId id) const;

  /// Whether any two spheres that can touch at all touch each other.
  bool isUnselective = true;
  bool hasHertz = false, hasAutomatic = false, hasGrips = false, hasHysteresis = false, hasFrictionCurves = false;

 private:
  void noteGrip(const ContactSettings& settings);
  /// The items that rules name and that hold this body.
  std::vector<Item> itemsOf(BodyId id) const;
  /// For each rule by name, whether the body fits its first pattern and its second.
  std::vector<bool> fitsOf(BodyId id) const;
  void sortByNames();
  ContactSettings ownSettings(const Traits& a, const Traits& b) const;

  const Model& model_;
  std::unordered_map<BodyId, uint32_t> singledOut_;  // the kinds of bodies that a rule names, or that fit its pattern
  uint32_t ownKinds_ = 0;                            // how many those are
  struct Mention {
    double stiffness = 0;
    bool isHertz = false, isLinear = false, forcesContact = false;
  };
  std::map<Item, Mention> mentions_;
  double stiffestOwn_ = 0;
};

}  // namespace pawl

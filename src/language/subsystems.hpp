#pragma once

#include <cstdint>
#include <vector>

#include "base/keeper.hpp"
#include "model/model.hpp"

namespace pawl {

/// Which of the model's sets are subsystems, and what lies in them. The model sees each as a supergroup that no body's
/// traits name, so subsystems nest freely, and leave groups and supergroups to the user.
class Subsystems {
 public:
  /// Returns the new set.
  uint32_t add(Model& model, std::string name);
  /// Puts an item into a subsystem, which may be kNone.
  void enrol(Model& model, Item item, uint32_t subsystem);

  bool isSubsystem(Item item) const { return item.isSet() && item.id < rows_.size() && rows_[item.id].isSubsystem; }
  /// The innermost subsystem that holds a set, or kNone.
  uint32_t around(uint32_t set) const { return set < rows_.size() ? rows_[set].around : kNone; }
  /// Whether `whole` is a subsystem that holds `set`, at any depth.
  bool holds(Item whole, uint32_t set) const;
  /// A subsystem's clusters and other bodies as they are now; for any other item, itself.
  std::vector<Item> partsOf(const Model& model, Item item) const;
  /// What else lies in it, at any depth: markers, elements, states, curves and control systems. Of other items, none.
  std::vector<Item> fittingsOf(Item item) const;
  void keep(Archive& archive);

 private:
  struct Row {
    uint32_t around = kNone;
    bool isSubsystem = false;
  };

  Row& rowOf(uint32_t set);

  std::vector<Row> rows_;                            // by set
  std::vector<std::pair<Item, uint32_t>> fittings_;  // each with its innermost subsystem
};

}  // namespace pawl

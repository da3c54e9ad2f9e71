#pragma once

// Patterns fit whole names in any letter case, with * for any text and ? for one character.

#include <string_view>

#include "model/model.hpp"

namespace pawl {

/// "beads[*]" fits the cluster beads too.
bool clusterFits(const BodySet& cluster, std::string_view pattern);
/// A particle goes by the name of its cluster.
bool bodyFits(const Model& model, BodyId id, std::string_view pattern);

}  // namespace pawl

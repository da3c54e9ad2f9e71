#pragma once

#include <cstdint>

#include "base/big_vector.hpp"
#include "base/team.hpp"

namespace pawl {

/// Sorts indices by their keys, which have `bits` bits, on all of the team's threads.
void sortByKey(BigVector<uint32_t>& order, const BigVector<uint64_t>& keys, int bits, Team& team);

}  // namespace pawl

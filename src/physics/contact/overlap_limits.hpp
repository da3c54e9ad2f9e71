#pragma once

// How automatic stiffness keeps overlap within what is allowed. A contact's room is the allowed overlap less its
// offset.

namespace pawl::overlap {

constexpr double kOfImpact = 0.5;     // of the allowed overlap: what the fastest possible impact is designed to reach
constexpr double kShallowest = 0.55;  // the least share of an undamped impact's depth that the design counts on

// A contact is strained, and gets stiffened, when it is about to pass a share of its room. Stiffening uses up room
// until the contact parts, so one that has needed it is not let go as far again.
constexpr double kStrained = 0.6, kStrainedAgain = 0.3;
constexpr double kSmallOffset = 0.2;  // of the allowed overlap; up to this a contact counts as fresh
constexpr double kLeastRoom = 1.0 / 64;

}  // namespace pawl::overlap

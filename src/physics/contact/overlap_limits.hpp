#pragma once

// How automatic stiffness keeps overlap within what is allowed. All are shares of the allowed overlap.

namespace pawl::overlap {

constexpr double kOfImpact = 0.6;  // what the fastest possible impact is designed to reach
constexpr double kStrained = 0.7;  // of the room that its offset leaves; a contact past this is stiffened
constexpr double kLeastRoom = 1.0 / 64;
constexpr double kLastingOffset = 0.2;  // an offset above this melts away, to make room for further stiffening
constexpr double kMelting = 2.5e-4;     // of the depth, each cycle: too slow for the force to notice

}  // namespace pawl::overlap

#pragma once

// Motion laws that rise from 0 to `height`, and are flat before and after. Each is undefined for a rise of no length.

#include "expression/term.hpp"

namespace pawl {

/// The share of a rise that is done at `x`. As corners, its ends are located, so a short rise is never missed.
inline Term shareOfRise(Term x, Term duration) { return select(duration > 0, clamp(x / duration, 0, 1), kUndefined); }

inline Term sigma(Term x, Term start, Term end, Term height) {
  const Term s = shareOfRise(x - start, end - start);
  return height * s * s * (3 - 2 * s);
}

inline Term poly345(Term x, Term duration, Term height) {
  const Term s = shareOfRise(x, duration);
  return height * s * s * s * (10 + s * (6 * s - 15));
}

/// It speeds up until the share `av` of its duration, and slows down from the share `aw` on.
inline Term constantAcceleration(Term x, Term duration, Term height, Term av, Term aw) {
  const Term s = shareOfRise(x, duration), speed = 2 * height / (1 + aw - av), left = 1 - s;
  const Term law = select(s < av, speed * s * s / (2 * av),
                          select(s > aw, height - speed * left * left / (2 * (1 - aw)), speed * (s - av / 2)));
  return select((av >= 0) * (aw >= av) * (aw <= 1), law, kUndefined);
}

}  // namespace pawl

#pragma once

namespace pawl {

/// The normal force of a spring and a dashpot, for a number or a packet of them:
///
///   push = max(0, k depth + c min(approach, depth / step))
///
/// The dashpot acts on the change of the overlap, so on the step in which a contact begins it acts only for the part
/// that was spent touching. `min` and `max` are the caller's, since kernels may share no function with other files.
template <class Number, class Min, class Max>
[[gnu::always_inline]] inline Number normalForce(Number stiffness, Number damping, Number depth, Number approach,
                                                 Number perStep, Min min, Max max) {
  return max(stiffness * depth + damping * min(approach, depth * perStep), Number{});
}

}  // namespace pawl

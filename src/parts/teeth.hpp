#pragma once

// Toothed outlines. A wheel is centred on the origin, with a tooth on +X. Impossible ones throw.

#include <optional>

#include "geometry/drafting.hpp"

namespace pawl {

/// The rack that cuts a gear. Heights and the shift are in modules.
struct ToothForm {
  double module, pressureAngle, addendum, dedendum;
  double shift = 0;
  double backlash = 0;               // taken off the tooth's thickness on the pitch line
  std::optional<double> rootRadius;  // of the cutter's tip; else 0.38, or what fits
};

/// Involute flanks within `tolerance`. The roots, undercut or not, are what the cutter leaves, within ten times that.
Pieces gearOutline(int teeth, const ToothForm& form, double tolerance);
/// The toothed bore of a ring. Its teeth end at the base circle, if they would pass it.
Pieces internalGearOutline(int teeth, const ToothForm& form, double tolerance);
/// The pitch line is y = 0 and the back is `height` below it. Teeth point along +Y, the first from x = 0.
Pieces rackOutline(int teeth, const ToothForm& form, double height);

struct Sprocket {
  int teeth;
  double pitch, roller;  // the roller's diameter
  double clearance;      // 0 for the narrowest gap of ISO 606, 1 for its widest
  std::optional<double> tipDiameter;
  double millimetre;  // since one of its formulas is in them
};

Pieces sprocketOutline(const Sprocket& sprocket);

}  // namespace pawl

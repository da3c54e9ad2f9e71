#include "parts/teeth.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "geometry/biarcs.hpp"
#include "geometry/lump.hpp"

namespace pawl {
namespace {

constexpr double kPi = std::numbers::pi;

double angleOf(Vec2 point) { return std::atan2(point.y, point.x); }
Vec2 belowAxis(Vec2 point) { return {point.x, -point.y}; }

/// From the flank that runs up from the root to the tip, on the +Y side of a tooth. Arcs about the origin join them.
Pieces wheelOf(const Pieces& flank, int teeth, double firstAngle = 0) {
  checkPieceCount(2.0 * teeth * static_cast<double>(flank.size() + 1));
  const double step = kFullTurn / teeth;
  const Vec2 root = flank.front().from, tip = flank.back().to;
  Pieces tooth, wheel;
  for (const Piece& piece : flank) tooth.push_back({belowAxis(piece.from), belowAxis(piece.to), 0 - piece.bulge});
  tooth.push_back({belowAxis(tip), tip, std::tan(angleOf(tip) / 2)});
  for (size_t k = flank.size(); k-- > 0;) tooth.push_back(flank[k].reversed());
  tooth.push_back({root, turned(belowAxis(root), heading(step)), std::tan((step - 2 * angleOf(root)) / 4)});
  std::erase_if(tooth, [&](const Piece& piece) { return norm(piece.to - piece.from) < 1e-12 * norm(tip); });
  for (int k = 0; k < teeth; ++k) {
    const Vec2 by = heading(firstAngle + k * step);
    for (const Piece& piece : tooth) wheel.push_back({turned(piece.from, by), turned(piece.to, by), piece.bulge});
  }
  for (size_t k = 0; k < wheel.size(); ++k) wheel[k].to = wheel[(k + 1) % wheel.size()].from;
  return wheel;
}

/// The +Y flank of a tooth on +X. Its parameter is the angle that the string has unwound through.
struct Involute {
  double base, startAngle;

  Involute(int teeth, const ToothForm& form, double thickness)
      : base(form.module * teeth / 2 * std::cos(form.pressureAngle)),
        startAngle(thickness / (form.module * teeth) + std::tan(form.pressureAngle) - form.pressureAngle) {}

  double rollAt(double radius) const { return std::sqrt(std::max(square(radius / base) - 1, 0.0)); }
  double angleAt(double radius) const { return startAngle - rollAt(radius) + std::atan(rollAt(radius)); }
  Pieces between(double inner, double outer, double tolerance) const {
    if (inner >= outer) throw Error("these teeth have no involute flank left; raise ADDENDUM, or change SHIFT");
    if (angleAt(outer) < 0)
      throw Error("the flanks meet below the full height; lower SHIFT, BACKLASH or that height, or add teeth");
    const auto curve = [&](double roll) { return turned({base, base * roll}, heading(startAngle - roll)); };
    return fitArcs(curve, rollAt(inner), rollAt(outer), 0.05, tolerance);
  }
};

double thicknessOf(const ToothForm& form) {
  return form.module * (kPi / 2 + 2 * form.shift * std::tan(form.pressureAngle));
}

/// What the rounded corner of a rack's tooth leaves as it rolls. Its parameter is the angle of the corner's normal.
struct Fillet {
  double pitchRadius, halfStep, end;
  double radius, depth, aside;  // of the corner, and of its centre: below the pitch line, and from the tooth's middle

  Fillet(int teeth, const ToothForm& form)
      : pitchRadius(form.module * teeth / 2), halfStep(kPi / teeth), end(kPi / 2 - form.pressureAngle) {
    const double m = form.module, slope = std::tan(form.pressureAngle), inset = std::tan(end / 2);
    const double halfTip = m * (kPi / 4 - form.dedendum * slope) + form.backlash / 2;
    if (halfTip < 0) throw Error("the flanks meet above the root; lower DEDENDUM or PRESSURE_ANGLE");
    radius = form.rootRadius ? *form.rootRadius * m : std::min(0.38 * m, halfTip / inset);
    if (radius > halfTip / inset)
      throw Error("this ROOT_RADIUS does not fit between the teeth; give less than {:.4g}", halfTip / inset / m);
    depth = (form.dedendum - form.shift) * m - radius, aside = halfTip - radius * inset;
    if (depth + radius >= pitchRadius) throw Error("the roots reach the gear's centre; add teeth, or lower DEDENDUM");
  }

  /// The corner cuts where its normal passes through the pitch point.
  Vec2 operator()(double angle) const {
    const double along = depth * std::tan(angle);
    return turned({pitchRadius - depth - radius * std::cos(angle), -along - radius * std::sin(angle)},
                  heading(halfStep + (along - aside) / pitchRadius));
  }

  /// Where it passes into the involute, or cuts across it if the rack's flank reaches past the base circle.
  double handOver(const Involute& involute) const {
    if (pitchRadius * std::cos(end) >= depth / std::cos(end) + radius) return end;
    double low = 0, high = end;
    for (int k = 0; k < 60; ++k) {
      const double middle = (low + high) / 2;
      const Vec2 point = (*this)(middle);
      (norm(point) < involute.base || angleOf(point) < involute.angleAt(norm(point)) ? low : high) = middle;
    }
    return high;
  }
};

}  // namespace

Pieces gearOutline(int teeth, const ToothForm& form, double tolerance) {
  const Involute involute(teeth, form, thicknessOf(form) - form.backlash);
  const Fillet fillet(teeth, form);
  const double last = fillet.handOver(involute), tip = fillet.pitchRadius + (form.addendum + form.shift) * form.module;
  Pieces flank = fitArcs(fillet, 0, last, 0.02, 10 * tolerance);
  if (Frame2::around(flank).low.y < 0) throw Error("the undercut severs the teeth; raise SHIFT, or add teeth");
  std::ranges::copy(involute.between(norm(fillet(last)), tip, tolerance), std::back_inserter(flank));
  return wheelOf(flank, teeth);
}

/// Its gaps are the teeth of an ordinary gear.
Pieces internalGearOutline(int teeth, const ToothForm& form, double tolerance) {
  const Involute involute(teeth, form, thicknessOf(form) + form.backlash);
  const double middle = form.module * (teeth / 2.0 + form.shift), inner = middle - form.addendum * form.module;
  if (involute.angleAt(inner) > kPi / teeth) throw Error("these teeth end in points; lower ADDENDUM or BACKLASH");
  const double outer = middle + form.dedendum * form.module;
  return wheelOf(involute.between(std::max(inner, involute.base), outer, tolerance), teeth, kPi / teeth);
}

Pieces rackOutline(int teeth, const ToothForm& form, double height) {
  const double pitch = kPi * form.module, top = form.addendum * form.module, bottom = -form.dedendum * form.module;
  const auto halfWidthAt = [&](double y) { return pitch / 4 - form.backlash / 2 - y * std::tan(form.pressureAngle); };
  const double tip = halfWidthAt(top), root = halfWidthAt(bottom);
  if (tip < 0 || root > pitch / 2) throw Error("the flanks meet; lower ADDENDUM, DEDENDUM, BACKLASH or PRESSURE_ANGLE");
  if (height <= -bottom) throw Error("the rack's back is above its roots; give a height above {:.6g}", -bottom);
  std::vector<Vec2> corners{
      {-pitch / 2, bottom}, {-pitch / 2, -height}, {(teeth - 0.5) * pitch, -height}, {(teeth - 0.5) * pitch, bottom}};
  for (int k = teeth - 1; k >= 0; --k) {
    const double x = k * pitch;
    corners.insert(corners.end(), {{x + root, bottom}, {x + tip, top}, {x - tip, top}, {x - root, bottom}});
  }
  return polygonOf(corners);
}

Pieces sprocketOutline(const Sprocket& sprocket) {
  const auto& [teeth, pitch, roller, clearance, wantedTip, millimetre] = sprocket;
  if (roller >= pitch) throw Error("the roller's diameter is not below the pitch; give the pitch first");
  const double z = teeth, diameter = pitch / std::sin(kPi / z);
  const double seat = 0.505 * roller + clearance * 0.069 * std::cbrt(roller / millimetre) * millimetre;
  const double halfSeat = (140 - 20 * clearance - 90 / z) * kPi / 360;
  const double flankRadius = roller * std::lerp(0.12 * (z + 2), 0.008 * (z * z + 180), clearance);
  const double tipRadius = wantedTip.value_or(diameter - roller + pitch * (1.125 - 0.8 / z)) / 2;

  const Vec2 gap = heading(kPi / z), root = gap * (diameter - roller) / 2, seatCentre = root + gap * seat;
  const Piece seating = arcAbout(seatCentre, root, halfSeat)[0];
  const Piece rising = arcAbout(seating.to + unit(seating.to - seatCentre) * flankRadius, seating.to, -kPi / 2)[0];
  double share = 2;  // where it meets the tip circle or the other flank
  for (const Piece& limit : {circleOf({}, tipRadius)[0], Piece{{}, {diameter + flankRadius, 0}}}) {
    for (const Vec2 point : meetingsOf(rising, limit, 1e-9 * diameter))
      share = std::min(share, rising.shareNearest(point));
  }
  if (share > 1 || tipRadius <= norm(seating.to) || seating.to.y <= 0)
    throw Error("the rollers' seats leave no tooth; raise TIP_DIAMETER, or take a smaller roller");
  return wheelOf({seating, rising.between(0, share)}, teeth);
}

}  // namespace pawl

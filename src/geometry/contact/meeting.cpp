// The probe is a sphere, or a row of them along a line or a circle. The target tells any point its distance.

#include "geometry/contact/meeting.hpp"

#include <limits>
#include <optional>

#include "base/tensor.hpp"
#include "geometry/contact/placed_feature.hpp"

namespace pawl {
namespace {

using Role = Feature::Role;

constexpr double kNever = std::numeric_limits<double>::infinity(), kRounding = 1e-9;

/// Of two in one role, the probe is the sharper, the smaller or the less flat.
bool isProbe(const Feature& own, const Feature& other) {
  if (own.role != other.role) return own.role < other.role;
  if (own.role == Role::Circle) return std::get<Ring>(own.form).centre.y <= std::get<Ring>(other.form).centre.y;
  if (own.role == Role::Line) return std::get<Rod>(own.form).normal.y >= std::get<Rod>(other.form).normal.y;
  return own.isSharp || !other.isSharp;
}

bool isBall(const Feature& feature) {
  return (feature.role == Role::Point && !feature.isSharp) || feature.role == Role::Egg;
}

bool isStraight(const Feature& feature) {
  return feature.role == Role::Line && std::get<Rod>(feature.form).normal.y == 1;
}

class Encounter {
 public:
  Encounter(const PlacedFeature& probe, const PlacedFeature& target, const Margins& margins,
            std::vector<Meeting>& found)
      : probe_(probe), target_(target), margins_(margins), found_(found) {}

  double run() {
    if (target_.feature.role == Role::Terrain) return touchTerrain();
    if (probe_.feature.role == Role::Point) return touchPoint();
    if (isStraight(probe_.feature) && isStraight(target_.feature)) return crossLines();
    const double apart = target_.distanceTo(probe_.centre()) - probe_.feature.bound;
    if (apart > margins_.range) return apart;
    return std::max(apart, probe_.feature.role == Role::Egg ? touchEgg() : followCurve());
  }

 private:
  struct Sample {
    double t;
    Bead bead;
    Foot foot;
    double gap, slope;  // the second has the sign of the first's derivative
  };

  using Samples = std::array<Sample, 13>;

  bool isInRange(double gap) const { return gap < margins_.reach && -gap < margins_.deepest; }
  bool areSharp() const { return probe_.feature.isSharp && target_.feature.isSharp; }

  /// Takes a point of the probe, with the target's normal and its gap along that, if both features have them. Returns
  /// by how much it misses, where a radian counts as `lever`.
  double report(Vec3 point, Vec3 normal, double gap, double lever = 1e-9, bool isSpread = false) {
    if (!isInRange(gap)) return std::abs(gap);
    const double depth = std::max(-gap, 0.0), closed = kRounding * margins_.size + 0.01 * depth;
    const auto slackOf = [&](const Feature& own, const Feature& other) {
      return Slack{closed, 1e-5 * margins_.size, depth, kRounding + (isBall(other) ? 0 : own.leeway), lever};
    };
    // A sharp thing that is exactly at the end of a face is on it only if its body is.
    const Vec3 foot = point - normal * gap;
    const bool isNudged = probe_.feature.isSharp && !target_.feature.isSharp && !isBall(target_.feature);
    const Vec3 nudge = isNudged ? probe_.inwardAt(point) * (4 * closed) : Vec3{};
    double miss = target_.missOf(foot + nudge, normal, slackOf(target_.feature, probe_.feature));
    if (miss <= margins_.range)
      miss = std::max(miss, probe_.missOf(point, -normal, slackOf(probe_.feature, target_.feature)));
    if (!(miss <= 0)) return miss;

    Core own = probe_.coreAt(point, -normal), other = target_.coreAt(foot, normal);
    if (probe_.feature.isSharp) own.curvature = 2 / margins_.size;
    if (target_.feature.isSharp) other.curvature = 2 / margins_.size;
    if (target_.feature.role == Role::Terrain) other.doubt = margins_.size;
    const Vec3 middle = (point + foot) / 2, drift = target_.driftAt(foot);
    found_.push_back(
        probe_.body != nullptr
            ? Meeting{middle, normal, -gap, own, other, &probe_.feature, &target_.feature, -drift, isSpread}
            : Meeting{middle, -normal, -gap, other, own, &target_.feature, &probe_.feature, drift, isSpread});
    return 0;
  }

  double report(const Bead& bead, const Foot& foot, bool isSpread = false) {
    return report(bead.centre - foot.normal * bead.radius, foot.normal, foot.distance - bead.radius, leverAt(foot),
                  isSpread);
  }

  double report(const Sample& sample, bool isSpread = false) {
    return report(target_.place * sample.bead, {target_.place.axes * sample.foot.normal, sample.foot.distance},
                  isSpread);
  }

  /// The least motion that turns the target's normal by a radian against the probe.
  double leverAt(const Foot& foot) const {
    return std::max(kRounding * margins_.size, std::min(margins_.lever, target_.bendAt(foot.distance)));
  }

  double touchPoint() {
    const Bead bead = probe_.place * beadOf(probe_.feature, 0);
    const Foot foot = target_.foot(bead.centre);
    const double gap = foot.distance - bead.radius;
    if (gap > margins_.range || -gap > margins_.deepest + 2 * bead.radius) return std::abs(foot.distance) - bead.radius;
    const bool isSeated = std::visit([&](const auto& form) { return seat(form, bead); }, target_.feature.form);
    return isSeated || report(bead, foot) == 0 ? 0 : target_.distanceTo(bead.centre) - bead.radius;
  }

  /// A ball or a tip on the axis of a funnel touches all round, and one point would rattle there.
  template <class Form>
  bool seat(const Form& form, const Bead& bead) {
    if constexpr (requires { form.around; }) {
      const Vec3 own = target_.place.locate(bead.centre);
      const Meridian nearest(own);
      if (nearest.profile.y > std::max(margins_.depth, margins_.reach)) return false;
      const double inward = -nearest.flattened(footOn(form, nearest).normal).y;
      if (inward < 0.01) return false;
      constexpr double kHalf = std::numbers::sqrt2 / 2;
      for (const Vec2 way :
           {Vec2{1, 0}, {kHalf, kHalf}, {0, 1}, {-kHalf, kHalf}, {-1, 0}, {-kHalf, -kHalf}, {0, -1}, {kHalf, -kHalf}}) {
        const Foot foot = footOn(form, Meridian(own, way));
        if (form.around.excess(way) <= 0) report(bead, {target_.place.axes * foot.normal, foot.distance}, true);
      }
      return true;
    }
    return false;
  }

  /// Two sharp edges. Their normal is across both, or if one of them has no such normal, the nearest that it has.
  double crossEdges(Vec3 point, Vec3 other) {
    const Wedge own = probe_.wedgeAt(point), others = target_.wedgeAt(other);
    const Vec3 across = cross(own.way, others.way);
    const double sine = norm(across);
    if (sine < kRounding) return 0;
    const Vec3 free = across * std::copysign(1 / sine, dot(across, others.middle - own.middle));
    const Vec3 normal = others.clamp(-own.clamp(-free));
    const double determinant = dot(normal, across);
    // Edges that all but coincide cross where chance has it. Their corners and faces answer for them.
    if (std::abs(determinant) < 1e-3) return 0;
    // Where they cross as seen along the normal.
    const double shift = dot(normal, cross(other - point, others.way)) / determinant;
    if (probe_.feature.role == Role::Circle && std::abs(shift) > 0.02 * probe_.feature.bound) return 0;
    const Vec3 crossing = point + own.way * shift;
    return sine * report(crossing, normal, dot(crossing - other, across) / determinant,
                         std::min(margins_.lever, probe_.feature.bound));
  }

  /// Two cylinders or straight edges.
  double crossLines() {
    const Rod &own = std::get<Rod>(probe_.feature.form), &other = std::get<Rod>(target_.feature.form);
    const Vec3 u = probe_.place.axes.z, v = target_.place.axes.z, across = cross(u, v);
    const Vec3 centre = probe_.place.origin + u * own.middle.x,
               apart = centre - target_.place.origin - v * other.middle.x;
    const double cosine = dot(u, v), squaredSine = dot(across, across), radii = own.middle.y + other.middle.y;
    const double free = squaredSine > 1e-14 ? dot(cross(v, apart), across) / squaredSine : 0;
    const double t = std::clamp(dot(apart, v) + cosine * std::clamp(free, -own.halfLength, own.halfLength),
                                -other.halfLength, other.halfLength);
    const double s = std::clamp(t * cosine - dot(apart, u), -own.halfLength, own.halfLength);
    const double gap = norm(apart + u * s - v * t) - radii;
    if (gap > margins_.range + margins_.deepest) return gap;
    if (radii == 0) {
      crossEdges(centre, centre - apart);
    } else if (squaredSine > 1e-14) {
      const Bead bead{centre + u * free, own.middle.y};
      report(bead, target_.foot(bead.centre));
    }
    return gap;
  }

  /// In the target's own frame.
  [[gnu::always_inline]] Sample sampleAt(double t, const auto& form) const {
    const Bead bead = inTarget_ * beadOf(probe_.feature, t);
    const Foot foot = footAt(form, bead.centre, margins_.time);
    const double slope = dot(foot.normal, bead.way) + bead.lean;
    // Between sharp edges the gap has a kink where they cross, and its square has none.
    return {t, bead, foot, foot.distance - bead.radius,
            areSharp() ? slope * foot.distance / probe_.feature.bound : slope};
  }

  /// The Illinois method, between a falling sample and a rising one.
  Sample lowestBetween(const Sample& before, const Sample& after, const auto& form) const {
    struct End {
      double t, slope;
    } low{before.t, before.slope}, high{after.t, after.slope};
    Sample latest;
    for (int turn = 0, side = 0; turn < 30; ++turn) {
      latest = sampleAt(low.t + (high.t - low.t) * low.slope / (low.slope - high.slope), form);
      if (std::abs(latest.slope) < 1e-6) break;
      const int now = latest.slope < 0 ? -1 : 1;
      (now < 0 ? low : high) = {latest.t, latest.slope};
      if (std::exchange(side, now) == now) (now < 0 ? high : low).slope /= 2;
    }
    return latest;
  }

  /// Whether a circle is as far from the target all round, as a rim is that lies flat or fits a bore.
  bool conforms(const Sample& first, const Sample& middle, const Sample& last) const {
    if (probe_.feature.role != Role::Circle || areSharp()) return false;
    const Span around = std::get<Ring>(probe_.feature.form).around;
    const Vec2 end = unit(Vec2{around.cosine, last.t * around.sine});
    const Vec2 wave{(last.gap - first.gap) / end.y,
                    (last.gap + first.gap - 2 * middle.gap) * (1 + end.x) / square(end.y)};
    return norm(wave) < 4 * (target_.feature.role >= Role::Plane ? margins_.reach : margins_.depth);
  }

  /// The stretch of the probe to search: a little beyond its ends, but for a line only what is near the target.
  std::pair<double, double> stretch() const {
    const Rod* rod = std::get_if<Rod>(&probe_.feature.form);
    const double beyond = 1e-5 * margins_.size + 2 * margins_.deepest;
    if (rod == nullptr) {
      const auto& ring = std::get<Ring>(probe_.feature.form);
      const double half = probe_.feature.role == Role::Circle ? ring.centre.y * ring.around.sine : probe_.feature.bound;
      const double end = 1 + std::min(beyond / half, 1.0);
      return {-end, end};
    }
    const Vec3 own = probe_.place.locate(target_.centre());
    const double middle = -cross(rod->normal, Meridian(own).profile - rod->middle),
                 half = target_.feature.bound + beyond;
    const double end = rod->halfLength + beyond;
    return {std::clamp(middle - half, -end, end) / rod->halfLength,
            std::clamp(middle + half, -end, end) / rod->halfLength};
  }

  double followCurve() {
    inTarget_ = target_.place.inverse() * probe_.place;
    return std::visit([&](const auto& form) { return followCurve(form); }, target_.feature.form);
  }

  /// Takes samples at the ends of even intervals, and returns how many those are. The gap may have several dips along a
  /// saddle, and where a rim runs close beside an edge.
  size_t survey(Samples& samples, const auto& form) const {
    const auto [from, to] = stretch();
    const auto take = [&, start = from, span = to - from](size_t count) {
      for (size_t k = 0; k <= count; ++k)
        samples[k] = sampleAt(start + span * (static_cast<double>(k) / static_cast<double>(count)), form);
      return count;
    };
    const auto isSaddle = [](const PlacedFeature& one) {
      return one.feature.role == Role::Spindle || one.feature.role == Role::Saddle || one.feature.role == Role::Terrain;
    };
    if (isSaddle(probe_) || isSaddle(target_)) return take(samples.size() - 1);
    take(2);
    const bool isBeside =
        areSharp() && samples[1].gap + std::min(samples[0].gap, samples[2].gap) < 0.6 * probe_.feature.bound;
    return isBeside ? take(samples.size() - 1) : 2;
  }

  double followCurve(const auto& form) {
    static thread_local Samples samples;  // clearing them would cost as much as filling three
    const size_t count = survey(samples, form);
    double lowest = kNever, highest = -kNever;
    for (size_t k = 0; k <= count; ++k)
      lowest = std::min(lowest, samples[k].gap), highest = std::max(highest, samples[k].gap);
    const bool isConforming = conforms(samples[0], samples[count / 2], samples[count]);
    for (const double t : {-1, 1}) {
      if (!isConforming) break;
      report(sampleAt(t * (1 - 1e-7), form), true);
    }
    // A dip that is hardly below the ends of such a circle comes and goes with rounding.
    const double enough = isConforming ? std::min(samples[0].gap, samples[count].gap) - 0.05 * margins_.depth : kNever;
    double least = lowest, miss = isConforming ? 0 : kNever;
    for (size_t k = 0; k < count; ++k) {
      const Sample &before = samples[k], &after = samples[k + 1];
      if (!(before.slope < 0 && after.slope >= 0) || after.slope - before.slope < 1e-12) {
        const double lever = areSharp() ? probe_.feature.bound : std::min(leverAt(before.foot), leverAt(after.foot));
        miss = std::min(miss, std::max(before.slope, -after.slope) * lever);
        continue;
      }
      const Sample dip = lowestBetween(before, after, form);
      least = std::min(least, dip.gap);
      // The flatter a dip, the faster it moves.
      miss = std::min(miss, touchAt(dip, enough) * std::min(1.0, 2 * (after.slope - before.slope)));
    }
    if (probe_.feature.role != Role::Circle) return 0;
    return std::max({0.9 * least, -0.5 * highest - 2 * samples[1].bead.radius, 0.5 * miss});
  }

  double touchAt(const Sample& dip, double enough) {
    if (!areSharp()) return dip.gap < enough ? report(dip) : 0;
    if (dip.gap >= margins_.range + margins_.deepest) return dip.gap;
    return crossEdges(target_.place * dip.bead.centre, target_.place * (dip.bead.centre - dip.foot.normal * dip.gap));
  }

  /// Only its height is known everywhere, so that tells how far off the probe is.
  double touchTerrain() {
    const auto& terrain = std::get<Terrain>(target_.feature.form);
    const Vec3 centre = target_.place.locate(probe_.centre());
    const double bound = probe_.feature.bound,
                 above = centre.z - terrain.relief.at({centre.x, centre.y}, margins_.time).height;
    const double apart = above / std::hypot(1, terrain.steepest) - bound;
    if (apart <= margins_.range) {
      switch (probe_.feature.role) {
        case Role::Point: touchPoint(); break;
        case Role::Egg: touchEgg(); break;
        case Role::Plane: touchSummits(terrain, centre); break;
        default: followCurve();
      }
    }
    return terrain.relief.moves() ? 0 : apart;
  }

  void touchSummits(const Terrain& terrain, Vec3 centre) {
    const Vec3 normal = -probe_.foot(probe_.centre()).normal, up = target_.place.axes.partsOf(normal);
    const double bound = probe_.feature.bound;
    for (int k = 0; k < 9 && up.z > 0.1; ++k) {
      const int column = k % 3 - 1, row = k / 3 - 1;
      Vec3 summit = centre + Vec3{0.55 * column, 0.55 * row, 0} * bound;
      if (!terrain.climb(summit, up, 0.6 * bound, margins_.time)) continue;
      const double gap = probe_.foot(target_.place * summit).distance;
      report(target_.place * summit + normal * gap, normal, gap);
    }
  }

  static Vec3 facing(const PlacedFeature& egg, Vec3 normal) {
    return egg.place * pawl::facing(std::get<Egg>(egg.feature.form), egg.place.axes.partsOf(normal));
  }

  /// Against something flat or hollow, each turn takes the point that faces the last normal.
  double touchEgg() {
    if (target_.feature.role == Role::Egg) return touchEggs();
    const Axes& axes = probe_.place.axes;
    double least = kNever;
    for (const Vec3 seed : {axes.x, -axes.x, axes.y, -axes.y, axes.z, -axes.z}) {
      Vec3 point = facing(probe_, seed);
      Foot foot = target_.foot(point);
      for (int turn = 0; turn < 200; ++turn) {
        point = facing(probe_, -foot.normal);
        const Vec3 before = std::exchange(foot, target_.foot(point)).normal;
        if (norm(foot.normal - before) < 1e-7) break;
      }
      report(point, foot.normal, foot.distance);
      least = std::min(least, foot.distance);
      if (target_.feature.role == Role::Plane) break;
    }
    return 0.9 * least;
  }

  /// Newton's method for the normal along which two ellipsoids are furthest apart. The gap's second derivative is the
  /// sum of their radii of curvature, which each is (M - s s') / h for the squares M of its radii, its point s and its
  /// height h.
  double touchEggs() {
    const auto outer = Tensor::outer;
    const auto squaresOf = [&](const PlacedFeature& egg) {
      const Vec3 radii = std::get<Egg>(egg.feature.form).radii;
      return outer(egg.place.axes.x * radii.x) + outer(egg.place.axes.y * radii.y) + outer(egg.place.axes.z * radii.z);
    };
    const Tensor own = squaresOf(probe_), other = squaresOf(target_);
    const Vec3 apart = probe_.place.origin - target_.place.origin;
    Vec3 normal = unit((own + other).inverseWithout({}) * apart), point;
    double gap = 0;
    for (int turn = 0; turn < 30; ++turn) {
      const Vec3 s = own * normal, r = other * normal;
      const double h = std::sqrt(dot(s, normal)), g = std::sqrt(dot(r, normal));
      const Vec3 offset = apart - s / h - r / g;
      point = probe_.place.origin - s / h, gap = dot(offset, normal);
      const Tensor radii =
          (own + outer(s / h) * -1) * (1 / h) + (other + outer(r / g) * -1) * (1 / g) + outer(normal) * h;
      const Vec3 step = (radii + Tensor::isotropic(std::max(gap, 0.0))).inverseWithout({}) * (offset - normal * gap);
      if (!(norm(step) > 1e-9)) break;
      normal = unit(normal + step * std::min(1.0, 0.3 / norm(step)));
    }
    report(point, normal, gap);
    return gap;
  }

  const PlacedFeature &probe_, &target_;
  const Margins& margins_;
  std::vector<Meeting>& found_;
  Transform inTarget_;  // the probe, while a curve is followed
};

}  // namespace

double turnToMeet(const Feature& a, const Feature& b, const Axes& aInB, double lever) {
  const auto [first, second] = std::minmax(a.role, b.role);
  const bool isCorner = (a.role == Role::Point && a.isSharp) || (b.role == Role::Point && b.isSharp);
  if (second == Role::Terrain) return first <= Role::Egg || first == Role::Plane ? 0 : kNever;
  if (first >= Role::Saddle || (first == Role::Line && second >= Role::Hollow) || (isCorner && a.isSharp && b.isSharp))
    return kNever;
  const double allowed = a.normals.angle + b.normals.angle + a.leeway + b.leeway;
  if (allowed >= std::numbers::pi) return 0;
  const Vec3 sum = aInB * a.normals.axis + b.normals.axis;
  const double squared = dot(sum, sum);  // the series of 2 asin(chord / 2) stays below the angle
  return (std::sqrt(squared) * (1 + squared * (1.0 / 24 + squared * (3.0 / 640))) - allowed) * lever;
}

double meet(const Feature& a, const Feature& b, const Transform& aInB, const Margins& margins,
            std::vector<Meeting>& found) {
  const double turn = turnToMeet(a, b, aInB.axes, margins.lever);
  if (turn > 1e-6 * margins.size) return turn;
  const PlacedFeature ofA{
      a, std::holds_alternative<Knob>(a.form) ? Transform{aInB * a.place.origin, aInB.axes} : aInB * a.place, &aInB,
      margins.time};
  const PlacedFeature ofB{b, b.place, nullptr, margins.time};
  return std::max(
      0.0, isProbe(a, b) ? Encounter(ofA, ofB, margins, found).run() : Encounter(ofB, ofA, margins, found).run());
}

}  // namespace pawl

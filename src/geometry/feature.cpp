#include "geometry/feature.hpp"

#include "geometry/foot.hpp"

namespace pawl {
namespace {

using Role = Feature::Role;

constexpr double kEndless = 1e60, kTilt = 1e-9;
constexpr double kLeastLeeway = 0.02, kMostLeeway = 0.15;  // finely cut curves get little, or many pieces would touch

template <class Form>
concept Round = requires(Form form) { form.around; };

// Of a round feature's profile: the nearest point with its normal, and the point that reaches furthest one way.

std::pair<Vec2, Vec2> nearestIn(const Rod& rod, Vec2 point) {
  const Vec2 along = leftOf(rod.normal);
  return {rod.middle + along * std::clamp(dot(point - rod.middle, along), -rod.halfLength, rod.halfLength), rod.normal};
}

Vec2 normalNearest(const Ring& ring, Vec2 way) {
  return way == Vec2{} ? ring.normal : turned(ring.normal, ring.across.clamp(relativeTo(ring.normal, unit(way))));
}

std::pair<Vec2, Vec2> nearestIn(const Ring& ring, Vec2 point) {
  const Vec2 normal = normalNearest(ring, (point - ring.centre) * ring.radius);
  return {ring.centre + normal * ring.radius, normal};
}

Vec2 furthestIn(const Rod& rod, Vec2 way) {
  return rod.middle + leftOf(rod.normal) * std::copysign(rod.halfLength, cross(rod.normal, way));
}

Vec2 furthestIn(const Ring& ring, Vec2 way) {
  return ring.centre + normalNearest(ring, way * ring.radius) * ring.radius;
}

Vec2 hubOf(const Rod& rod) { return rod.middle; }
Vec2 hubOf(const Ring& ring) { return ring.centre; }

/// In the half plane, among the feature's own, that is turned most towards `v`.
Meridian meridianTowards(const Round auto& form, Vec3 v) { return {v, form.around.clamp(Meridian(v).way)}; }

double reach(const Knob& knob, Vec3) { return knob.radius; }
double reach(const Egg& egg, Vec3 way) { return norm(timesEach(egg.radii, way)); }

double reach(const Round auto& form, Vec3 way) {
  const Vec2 flat = meridianTowards(form, way).profile;
  return dot(flat, furthestIn(form, flat));
}

double reach(const Terrain& t, Vec3 way) {
  return dot(way, {t.centre.x, t.centre.y, (t.lowest + t.highest) / 2}) +
         dot(sizesOf(way), {t.half.x, t.half.y, (t.highest - t.lowest) / 2});
}

double reach(const Flat& flat, Vec3 way) {
  if (flat.section) return dot(way, flat.section->bounds().centre) + dot(sizesOf(way), flat.section->bounds().half);
  if (flat.count == 0) return (std::abs(way.x) + std::abs(way.y)) * kEndless;
  double most = -kEndless;
  for (int k = 0; k < flat.count; ++k) most = std::max(most, dot(flat.sides[k].from, {way.x, way.y}));
  return most;
}

double furthest(const Knob& knob, Vec3 from) { return norm(from) + knob.radius; }
double furthest(const Egg& egg, Vec3 from) { return norm(from) + highestOf(egg.radii); }

double furthest(const Round auto& form, Vec3 from) {
  const Meridian opposite(from, meridianTowards(form, -from).way);
  return norm(opposite.raised(furthestIn(form, hubOf(form) - opposite.profile)) - from);
}

double furthest(const Terrain& t, Vec3 from) {
  return norm(from) + norm(t.centre) + norm(t.half) + std::max(t.highest, -t.lowest);
}

/// A Section's edges answer for it.
double furthest(const Flat& flat, Vec3 from) {
  double most = 0;
  for (int k = 0; k < flat.count; ++k)
    most = std::max(most, norm(Vec3{flat.sides[k].from.x, flat.sides[k].from.y} - from));
  return most;
}

Nearest nearest(const auto& whole, Vec3 point) {
  const double height = footOn(whole, point).distance;
  return {std::abs(height), height};
}

Nearest nearest(const Round auto& form, Vec3 point) {
  const Meridian at = meridianTowards(form, point);
  const auto [foot, normal] = nearestIn(form, at.profile);
  return {norm(point - at.raised(foot)), dot(at.profile - foot, normal)};
}

/// No more than the distance, by the steepest slope.
Nearest nearest(const Terrain& t, Vec3 point) {
  const double above = point.z - t.relief.at({point.x, point.y}, t.relief.time).height;
  const double beyond = std::max(std::abs(point.x - t.centre.x) - t.half.x, std::abs(point.y - t.centre.y) - t.half.y);
  return {std::max(std::abs(above) / std::hypot(1, t.steepest), beyond), beyond > 0 ? beyond : above};
}

Nearest nearest(const Flat& flat, Vec3 point) {
  const Vec2 own{point.x, point.y};
  double aside = flat.section ? square(std::max(flat.section->distanceTo(own), 0.0)) : 0;
  for (int k = 0; k < flat.count; ++k) {
    const auto& [from, outward] = flat.sides[k];
    const double out = dot(own - from, outward), along = cross(outward, own - from);
    if (out <= 0) continue;
    const double length = cross(outward, flat.sides[k + 1 < flat.count ? k + 1 : 0].from - from);
    const double squared = out * out + square(std::max({-along, along - length, 0.0}));
    aside = aside > 0 ? std::min(aside, squared) : squared;
  }
  return {std::sqrt(aside + point.z * point.z), point.z};
}

double angleOf(Span span) { return std::atan2(span.sine, span.cosine); }

/// In the feature's own axes.
Sheaf normalsOf(Span around, Vec2 normal, Span across) {
  if (around.cosine < 0 || across.cosine < 0 || (normal.y == 0 && across.sine == 0))
    return {{0, 0, std::copysign(1, normal.x)}, std::atan2(std::abs(normal.y), std::abs(normal.x)) + angleOf(across)};
  Sheaf sheaf{{normal.y, 0, normal.x}, 0};
  for (const double side : {-1, 0, 1}) {
    const Vec3 corner = Meridian({}, {around.cosine, around.sine})
                            .raised(turned(normal, side == 0 ? Vec2{1, 0} : Vec2{across.cosine, side * across.sine}));
    sheaf.angle = std::max(sheaf.angle, std::atan2(norm(cross(corner, sheaf.axis)), dot(corner, sheaf.axis)));
  }
  return sheaf;
}

/// Sets the role, the normals in its own axes, and the leeway as the whole angle of a sharp feature.
struct Cast {
  Feature& feature;

  void operator()(Knob& knob) const {
    knob.cone = Span::within(feature.normals.angle);
    feature.role = Role::Point, feature.isSharp = knob.radius == 0, feature.leeway = 2 * feature.normals.angle;
  }
  void operator()(const Terrain&) const { feature.role = Role::Terrain; }
  void operator()(const Egg&) const { feature.role = Role::Egg; }
  void operator()(const Flat&) const { feature.role = Role::Plane, feature.normals = {{0, 0, 1}, 0}; }

  void operator()(const Rod& rod) const {
    feature.role = rod.normal.y > kTilt ? Role::Line : rod.normal.y < -kTilt ? Role::Hollow : Role::Plane;
    feature.normals = normalsOf(rod.around, rod.normal, {1, 0});
    feature.isSharp = rod.isSharp(), feature.leeway = 2 * angleOf(rod.around);
  }

  void operator()(const Ring& ring) const {
    if (ring.centre.y == 0) {
      feature.role = ring.radius > 0 ? Role::Point : Role::Hollow;
    } else if (ring.centre.y > 0 && ring.radius >= 0) {
      feature.role = Role::Circle;
    } else {
      feature.role = ring.normal.y > 0 ? Role::Spindle : Role::Saddle;
    }
    feature.normals = normalsOf(ring.around, ring.normal, ring.across);
    feature.isSharp = ring.isSharp(), feature.leeway = 2 * angleOf(ring.across);
  }
};

}  // namespace

Bounds complete(Feature& feature) {
  std::visit(Cast{feature}, feature.form);
  feature.normals.axis = feature.place.axes * feature.normals.axis;
  feature.leeway = feature.isSharp ? std::clamp(2 * feature.leeway, kLeastLeeway, kMostLeeway) : 0;
  const auto corner = [&](double sign) {
    return Vec3{reachOf(feature, {sign, 0, 0}), reachOf(feature, {0, sign, 0}), reachOf(feature, {0, 0, sign})} * sign;
  };
  const Bounds box = Bounds::between(corner(-1), corner(1));
  feature.centre = box.centre, feature.bound = norm(box.half);
  return box;
}

double reachOf(const Feature& feature, Vec3 direction) {
  const Vec3 own = feature.place.axes.partsOf(direction);
  return dot(direction, feature.place.origin) +
         std::visit([&](const auto& form) { return reach(form, own); }, feature.form);
}

double furthestOf(const Feature& feature) {
  return std::visit([&](const auto& form) { return furthest(form, feature.place.locate({})); }, feature.form);
}

Nearest nearestOn(const Feature& feature, Vec3 point) {
  return std::visit([&](const auto& form) { return nearest(form, feature.place.locate(point)); }, feature.form);
}

}  // namespace pawl

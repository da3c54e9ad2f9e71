#include "geometry/contact/placed_feature.hpp"

namespace pawl {
namespace {

/// For a point and a normal in the feature's own frame.
struct Miss {
  const Feature& feature;
  Vec3 point, normal;
  const Slack& slack;

  /// A sharp edge stops a little short of a closed end, and leaves that to its corner.
  double past(double beyond, Opening opening) const {
    return beyond - (opening > 0 ? slack.open + opening * slack.depth : feature.isSharp ? -slack.closed : slack.closed);
  }
  double past(Span span, Vec2 way, double radius, Ends open) const {
    const double excess = span.excess(way), length = past(excess * radius, open[way.y > 0 ? 1 : 0]);
    return excess < 0.5 ? length : std::max(length, slack.closed);
  }
  double aside(double angle) const { return (angle - slack.angle) * slack.lever; }

  double operator()(const Egg&) const { return 0; }
  double operator()(const Terrain& t) const {
    return std::max(std::abs(point.x - t.centre.x) - t.half.x, std::abs(point.y - t.centre.y) - t.half.y);
  }

  double operator()(const Knob& knob) const {
    const Sheaf& sheaf = feature.normals;
    const double cosine = dot(sheaf.axis, normal);
    double most = sheaf.angle < std::numbers::pi ? knob.cone.excess({cosine, norm(cross(sheaf.axis, normal))}) : 0;
    for (const Vec3 ridge : knob.ridges) most = std::max(most, dot(ridge, normal));
    return aside(most);
  }

  double operator()(const Flat& flat) const {
    const Vec2 own{point.x, point.y};
    double most = flat.section ? flat.section->distanceTo(own) - slack.closed : 0;
    for (int k = 0; k < flat.count; ++k)
      most = std::max(most, past(dot(own - flat.sides[k].from, flat.sides[k].outward), flat.open[k]));
    return most;
  }

  double operator()(const Rod& rod) const {
    if (rod.isSharp()) {
      return std::max(past(std::abs(point.z) - rod.halfLength, rod.openAlong[point.z < 0 ? 1 : 0]),
                      aside(rod.around.excess({normal.x, normal.y})));
    }
    // By the normal, as the point may be just beyond the axis.
    const Meridian at =
        std::abs(rod.normal.y) < 1e-6 ? Meridian(point) : Meridian(point, Meridian(normal * rod.normal.y).way);
    const double along = cross(rod.normal, at.profile - rod.middle);
    return std::max(past(std::abs(along) - rod.halfLength, rod.openAlong[along > 0 ? 1 : 0]),
                    past(rod.around, at.way, at.profile.y, rod.openAround));
  }

  double operator()(const Ring& ring) const {
    const Meridian at(point);
    const Vec2 own = relativeTo(ring.normal, at.flattened(normal));
    return std::max(past(ring.around, at.way, at.profile.y, ring.openAround),
                    ring.isSharp() ? aside(ring.across.excess(own))
                                   : past(ring.across, {own.x, ring.radius > 0 ? own.y : -own.y}, std::abs(ring.radius),
                                          ring.openAcross));
  }
};

/// The core at a point with its normal, in the feature's own frame.
struct CoreAt {
  Vec3 point, normal;

  /// The sphere that touches along the point's whole circle, so that rolling about the axis leaves it in place.
  Core onAxis(double distance, double outward, double curvature) const {
    const double radius = distance / outward;
    return {point - normal * radius, radius, {}, (1 / radius + curvature) / 2};
  }

  Core operator()(const Knob& knob) const { return {{}, knob.radius, {}, 1 / knob.radius}; }
  Core operator()(const Terrain&) const { return {.centre = point, .isFlat = true}; }
  Core operator()(const Flat&) const { return {.centre = point, .isFlat = true}; }

  Core operator()(const Egg& egg) const {
    const Vec3 squares = timesEach(egg.radii, egg.radii);
    const double height = dot(point, normal), gaussian = square(square(height)) / (squares.x * squares.y * squares.z);
    const double radius = 1 / std::sqrt(gaussian);
    return {point - normal * radius, radius, {}, 1 / radius, 2 * highestOf(egg.radii)};
  }

  Core operator()(const Rod& rod) const {
    if (rod.isSharp()) return {point, 0, {0, 0, 1}};
    if (std::abs(rod.normal.y) < 0.01) return {.centre = point, .isFlat = true};
    const Meridian at(point, Meridian(normal * rod.normal.y).way);
    Core core = onAxis(std::max(at.profile.y, 1e-6 * rod.middle.y), rod.normal.y, 0);
    core.along = at.raised(leftOf(rod.normal));
    return core;
  }

  Core operator()(const Ring& ring) const {
    constexpr double kUpright = 0.95;
    const Meridian at(point);
    const double outward = at.flattened(normal).y;
    if (ring.centre.y == 0) return {{0, 0, ring.centre.x}, ring.radius, {}, 1 / ring.radius};
    Core core = std::abs(outward) > kUpright
                    ? onAxis(at.profile.y, outward, 1 / ring.radius)
                    : Core{point - normal * ring.radius, ring.radius,
                           ring.centre.y > std::abs(ring.radius) ? Vec3{-at.way.y, at.way.x, 0} : Vec3{},
                           (1 / ring.radius + outward / std::max(at.profile.y, 1e-300)) / 2};
    // A rim that touches edge on is the end of a cylinder, which holds it upright.
    core.doubt = ring.isSharp() && std::abs(outward) > 0.9999 ? 0 : std::max(at.profile.y, std::abs(ring.radius));
    return core;
  }
};

}  // namespace

Wedge PlacedFeature::wedgeAt(Vec3 point) const {
  if (const Rod* rod = std::get_if<Rod>(&feature.form)) return {place.axes.z, place.axes.x, rod->around};
  const Ring& ring = std::get<Ring>(feature.form);
  const Meridian at(place.locate(point));
  return {place.axes * Vec3{-at.way.y, at.way.x, 0}, place.axes * at.raised(ring.normal), ring.across};
}

Vec3 PlacedFeature::inwardAt(Vec3 point) const {
  const Knob* knob = std::get_if<Knob>(&feature.form);
  if (knob == nullptr) return -wedgeAt(point).middle;
  Vec3 sum;
  for (const Vec3 ridge : knob->ridges) sum += ridge;
  return place.axes * (feature.normals.angle < std::numbers::pi ? -feature.normals.axis : sum);
}

double PlacedFeature::missOf(Vec3 point, Vec3 normal, const Slack& slack) const {
  return std::visit(Miss{feature, place.locate(point), place.axes.partsOf(normal), slack}, feature.form);
}

double PlacedFeature::bendAt(double distance) const {
  if (feature.role == Feature::Role::Plane) return std::numeric_limits<double>::infinity();
  if (const Rod* rod = std::get_if<Rod>(&feature.form))
    return std::abs(rod->normal.y) == 1 ? std::abs(distance * rod->normal.y + rod->middle.y) : 0;
  const Ring* ring = std::get_if<Ring>(&feature.form);
  return ring != nullptr ? std::max(0.0, std::min(std::abs(distance + ring->radius),
                                                  ring->centre.y - std::abs(distance + ring->radius)))
                         : 0;
}

Core PlacedFeature::coreAt(Vec3 point, Vec3 normal) const {
  Core core = std::visit(CoreAt{place.locate(point), place.axes.partsOf(normal)}, feature.form);
  core.centre = place * core.centre, core.along = place.axes * core.along;
  return core;
}

}  // namespace pawl

#include "geometry/surface.hpp"

#include <limits>

namespace pawl {

Surface::Surface(std::span<const Lump> lumps) {
  for (const Lump& lump : lumps) {
    if (lump.collides) skin_.add(lump, static_cast<uint32_t>(isOpen_.size()));
    const Mesh* mesh = std::get_if<Mesh>(&lump.form);
    isOpen_.push_back(mesh != nullptr && mesh->kind != Mesh::Kind::Closed);
    isPermeable_ |= mesh != nullptr && mesh->kind == Mesh::Kind::OneSided;
    isPermeable_ |= lump.isRelief(), moves_ |= lump.isRelief() && std::get<Relief>(lump.form).moves();
  }
  skin_.isConvex &= lumps.size() == 1;
  index();
}

const Surface& Surface::ofPlane() {
  static const Surface kPlane = [] {
    Surface plane;
    plane.skin_.features.push_back({.form = Flat{}});
    plane.isOpen_ = {false};
    plane.index();
    return plane;
  }();
  return kPlane;
}

void Surface::index() {
  std::vector<Bounds> boxes;
  boxes.reserve(features().size());
  for (Feature& feature : skin_.features) boxes.push_back(complete(feature));
  tree_ = BoxTree(boxes);
}

double Surface::reachAlong(Vec3 direction) const {
  double most = -std::numeric_limits<double>::infinity();
  for (const Feature& feature : features()) {
    const bool mayLead = dot(feature.centre, direction) + feature.bound > most;
    if (mayLead && feature.role != Feature::Role::Plane) most = std::max(most, reachOf(feature, direction));
  }
  return most;
}

bool Surface::isWithin(Vec3 point, double range) const {
  tree_.forEachNear(point, range, [&](uint32_t k) {
    if (moves_ || nearestOn(features()[k], point).distance <= range) range = -1;
  });
  return range < 0;
}

/// Where an edge is nearest, the face that the point stands more squarely to tells the side.
double Surface::distanceTo(Vec3 point, double range) const {
  constexpr double kTie = 1 + 1e-9;
  Nearest best{range, 0};
  tree_.forEachNear(point, range, [&](uint32_t k) {
    const Feature& feature = features()[k];
    if (feature.isSharp) return;
    const Nearest own = nearestOn(feature, point);
    if (own.distance > range) return;
    if (own.distance * kTie < best.distance || std::abs(own.height) > std::abs(best.height))
      best.height = isOpen_[feature.lump] ? std::abs(own.height) : own.height;
    best.distance = std::min(best.distance, own.distance), range = best.distance * kTie;
  });
  return std::copysign(best.distance, best.height);
}

}  // namespace pawl

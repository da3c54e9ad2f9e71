#include "geometry/solid.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/surface.hpp"

namespace pawl {
namespace {

/// The likely directions of the least width: the axes of the first lumps, and the normals of the largest faces.
std::vector<Vec3> narrowWays(const std::vector<Lump>& lumps, const Surface& surface) {
  constexpr size_t kMost = 16;
  std::vector<Vec3> ways;
  for (size_t k = 0; k < std::min(lumps.size(), kMost); ++k) {
    const Axes axes = Axes::of(lumps[k].pose.attitude);
    ways.insert(ways.end(), {axes.x, axes.y, axes.z});
  }
  std::vector<std::pair<double, size_t>> faces;
  for (size_t k = 0; k < surface.features().size(); ++k) {
    if (!surface.features()[k].isSharp) faces.emplace_back(-surface.features()[k].bound, k);
  }
  std::ranges::sort(faces);
  faces.resize(std::min(faces.size(), kMost));
  for (const auto& [bound, k] : faces) {
    const Feature& face = surface.features()[k];
    const Rod* rod = std::get_if<Rod>(&face.form);
    const Vec3 way = rod != nullptr ? face.place.axes * Vec3{rod->normal.y, 0, rod->normal.x} : face.normals.axis;
    if (std::ranges::none_of(ways, [&](Vec3 other) { return std::abs(dot(way, other)) > 1 - 1e-9; }))
      ways.push_back(way);
  }
  return ways;
}

}  // namespace

Solid::Solid(std::vector<Lump> lumps) : lumps_(std::move(lumps)), surface_(std::make_shared<Surface>(lumps_)) {
  for (const Lump& lump : lumps_) volume_ += bulkOf(lump).volume;
  for (const Feature& feature : surface_->features()) radius_ = std::max(radius_, furthestOf(feature));
  if (volume_ == 0 || radius_ == 0) return;
  width_ = 2 * radius_;
  for (const Vec3 way : narrowWays(lumps_, *surface_)) width_ = std::min(width_, reachAlong(way) + reachAlong(-way));
}

double Solid::reachAlong(Vec3 direction) const { return surface_->reachAlong(direction); }

double Solid::distanceTo(Vec3 point, double range) const { return surface_->distanceTo(point, range); }

}  // namespace pawl

#include "geometry/solid.hpp"

#include <algorithm>
#include <cmath>

namespace pawl {

Solid::Solid(std::vector<Lump> lumps) : lumps_(std::move(lumps)) {
  for (const Lump& lump : lumps_) volume_ += bulkOf(lump).volume;
  radius_ = width_ = std::cbrt(volume_);
}

double Solid::reachAlong(Vec3) const { return radius_; }
double Solid::distanceTo(Vec3 point, double range) const { return std::min(range, norm(point) - radius_); }

}  // namespace pawl

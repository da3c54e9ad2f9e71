#include "state/frames.hpp"

#include <cmath>

namespace pawl {

Frame::Frame(const Snapshot& now, Item item) {
  const BodyId id = item.kind == ItemKind::Marker ? now.model.markers[item.id].body : item.id;
  if (item.kind == ItemKind::Ground || (item.kind == ItemKind::Marker && id == kNone)) return;
  axes = {kUndefined, kUndefinedVector}, spin = spinRate = kUndefinedVector;
  if ((item.kind != ItemKind::Body && item.kind != ItemKind::Marker) || !now.model.exists(id)) return;
  spin = now.spin(id), spinRate = now.spinRate(id);
  if (const auto found = now.state.turning.find(id); found != now.state.turning.end()) {
    axes = now.attitude(id) * found->second.rolled;
  }
}

Vec3 anglesOf(const Rotation& rotation) {
  const Vec3 x = rotation * Vec3{1, 0, 0}, y = rotation * Vec3{0, 1, 0}, z = rotation * Vec3{0, 0, 1};
  const double level = std::hypot(y.x, y.y), aboutX = std::atan2(y.z, level);
  if (level < 1e-9) return {aboutX, 0, std::atan2(x.y, x.x)};  // the turns about Y and Z are then the same
  return {aboutX, std::atan2(0 - x.z, z.z), std::atan2(0 - y.x, y.y)};
}

Vec3 rotationVectorOf(const Rotation& rotation) {
  const Rotation q = shortWay(rotation);
  const double sine = norm(q.v);
  return sine == 0 ? Vec3{} : q.v * (2 * std::atan2(sine, q.w) / sine);
}

}  // namespace pawl

#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/item.hpp"
#include "base/tensor.hpp"
#include "base/vec3.hpp"
#include "geometry/solid.hpp"
#include "model/contact_settings.hpp"

namespace pawl {

enum class Shape : uint8_t { Sphere, Plane, PointMass, Rigid, Solid };
enum class InteractionMode : uint8_t { Active, Passive, None };

/// All that describes a body apart from its size. Bodies share these, so that a particle costs only a few bytes.
struct Traits {
  Shape shape = Shape::Sphere;
  Vec3 normal;  // of a plane, in its own axes
  SharedSolid solid;
  uint32_t cluster = kNone, group = kNone, supergroup = kNone;

  uint32_t material = 0;
  double density = 0, youngModulus = 0, poissonRatio = 0;
  std::optional<double> mass;     // in place of density times volume
  std::optional<Tensor> inertia;  // in place of a solid sphere's; about the centre of mass, in the body's own axes
  Vec3 color{200, 200, 200};

  bool isFixed = false;   // no force moves it
  bool isForced = false;  // a fixed body that a ForcedMotion moves
  std::array<bool, 3> lockedAxes{};
  Vec3 force, moment;  // constant, in world axes
  std::optional<double> speedLimit, spinLimit;

  InteractionMode mode = InteractionMode::Active;
  ContactSettings contact;
  Vec3 surfaceVelocity, surfaceSpin;  // of a solid's skin over it, as of a belt; in its own axes

  bool operator==(const Traits&) const = default;
  bool hasSurface() const { return shape != Shape::PointMass && shape != Shape::Rigid; }
  /// A plane or an open surface, which is always fixed.
  bool isMassless() const { return shape == Shape::Plane || (solid && solid->volume() == 0); }
  int lockedCount() const { return int{lockedAxes[0]} + int{lockedAxes[1]} + int{lockedAxes[2]}; }
};

inline Vec3 limited(Vec3 motion, std::optional<double> limit) {
  return limit && norm(motion) > *limit ? motion * (*limit / norm(motion)) : motion;
}

/// Holds each distinct Traits once, for as long as something uses it.
class TraitsPool {
 public:
  const Traits& operator[](uint32_t index) const { return entries_[index].traits; }
  size_t size() const { return entries_.size(); }

  uint32_t acquire(const Traits& traits);
  void release(uint32_t index);
  /// Has visit(entries, unused) read or replace all that it holds.
  template <class Visit>
  void restate(Visit visit) {
    visit(entries_, unused_);
    reindex();
  }

 private:
  struct Entry {
    Traits traits;
    size_t users = 0;
  };

  void reindex();

  std::vector<Entry> entries_;
  std::unordered_multimap<size_t, uint32_t> byHash_;
  std::vector<uint32_t> unused_;
  uint32_t latest_ = kNone;
};

}  // namespace pawl

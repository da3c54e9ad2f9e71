#pragma once

#include <span>
#include <vector>

#include "geometry/feature.hpp"
#include "geometry/lump.hpp"

namespace pawl {

/// The features of some lumps. Creases that are flat or hollow have none, as nothing can touch them first.
struct Skin {
  std::vector<Feature> features;
  bool isConvex = true;

  /// Numbers its features as those of lump `number`.
  void add(const Lump& lump, uint32_t number);
};

/// A straight edge between two faces. `middle` is halfway between their normals, and `angle` from each.
Feature edgeOf(Vec3 from, Vec3 to, Vec3 middle, double angle, Ends open);
/// A triangle or a convex quadrilateral, counterclockwise from outside. Side k starts at corner k.
Feature facetOf(std::span<const Vec3> corners, std::array<Opening, 4> open);
/// `normals` are those of the faces that meet in it; none if it may be touched from any side.
Feature cornerOf(Vec3 point, std::vector<Vec3> ridges, std::span<const Vec3> normals);
void addFeatures(const Mesh& mesh, Skin& skin);

/// What of a body collides, with a tree to find its features by.
class Surface {
 public:
  explicit Surface(std::span<const Lump> lumps);
  /// The plane z = 0, solid below.
  static const Surface& ofPlane();

  const std::vector<Feature>& features() const { return skin_.features; }
  const BoxTree& tree() const { return tree_; }
  bool hasSheets() const { return std::ranges::count(isOpen_, true) > 0; }
  /// It has a sheet that bodies pass through from behind, or a formula.
  bool isPermeable() const { return isPermeable_; }
  /// It has a formula of the time, which distances know nothing of.
  bool moves() const { return moves_; }
  bool isConvex() const { return skin_.isConvex; }

  double reachAlong(Vec3 direction) const;
  bool isWithin(Vec3 point, double range) const;
  /// Below 0 inside. Beyond `range` it is `range`, inside too.
  double distanceTo(Vec3 point, double range) const;

 private:
  Surface() = default;
  void index();

  Skin skin_;
  BoxTree tree_;
  std::vector<bool> isOpen_;  // by lump
  bool isPermeable_ = false, moves_ = false;
};

}  // namespace pawl

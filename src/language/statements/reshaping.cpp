// MIRROR and RESIZE.

#include <cmath>

#include "language/statements/fittings.hpp"
#include "language/statements/moves.hpp"

namespace pawl {
namespace {

using namespace dimension;

/// A mirror image's own Y and Z are the images of the original's, so in its own axes it is mirrored in x = 0.
constexpr Similarity kOwnMirror{.normal = {1, 0, 0}};

/// Changes bodies by similarities that differ at most in their centres.
class Reshaper {
 public:
  explicit Reshaper(Session& session) : session_(session) {}

  void reshape(BodyId id, const Similarity& map) {
    Model& model = session_.model;
    fates_[id] = {id, poseOf(session_.state, id), map};
    Traits traits = model.traitsOf(id);
    map.mirrors() ? mirror(traits) : resize(traits, map.scale);
    if (traits.solid) traits.solid = imageOf(traits.solid, map);
    model.setTraits(id, traits);
    model.bodies[id].radius = traits.solid ? traits.solid->radius() : model.bodies[id].radius * map.scale;
    session_.state.bodies[id].position = map.point(session_.state.bodies[id].position);
    if (map.mirrors()) mirrorMotion(id, map);
    session_.conform(id);
  }

  void finish(Item what, const Similarity& ofGround) {
    fates_[kNone] = {kNone, {}, ofGround};
    carryFittings(session_, what, fates_);
  }

 private:
  static void mirror(Traits& traits) {
    traits.normal = kOwnMirror.direction(traits.normal);
    traits.surfaceVelocity = kOwnMirror.direction(traits.surfaceVelocity);
    traits.surfaceSpin = kOwnMirror.axis(traits.surfaceSpin);
    if (!traits.inertia) return;
    Vec3& products = traits.inertia->products;
    products = {0 - products.x, 0 - products.y, products.z};
  }

  static void resize(Traits& traits, double scale) {
    if (traits.mass) *traits.mass *= scale * scale * scale;
    if (traits.inertia) traits.inertia = *traits.inertia * std::pow(scale, 5);
  }

  /// Bodies that share a solid share its image.
  SharedSolid imageOf(const SharedSolid& solid, const Similarity& map) {
    SharedSolid& image = images_[solid];
    if (image) return image;
    std::vector<Lump> lumps = solid->lumps();
    for (Lump& lump : lumps) lump = map.mirrors() ? mirrored(std::move(lump)) : scaled(std::move(lump), map.scale);
    return image = {std::make_shared<const Solid>(std::move(lumps))};
  }

  void mirrorMotion(BodyId id, const Similarity& map) const {
    State& state = session_.state;
    BodyState& body = state.bodies[id];
    body.velocity = map.direction(body.velocity), body.spin = map.axis(body.spin);
    if (!state.angles.empty()) state.angles[id] = map.axis(state.angles[id]);
    if (!hasAxes(session_, id)) return;
    // Two mirrorings make a turn, whose quaternion is the product of their normals.
    const Rotation both{map.normal.x, cross(kOwnMirror.normal, map.normal)};
    Turning& turning = state.turning[id];
    turning.attitude = both * kOwnMirror.turn(turning.attitude), turning.rolled = kOwnMirror.turn(turning.rolled);
  }

  Session& session_;
  std::map<BodyId, Fate> fates_;
  std::map<std::shared_ptr<const Solid>, SharedSolid> images_;
};

void mirror(Session& session, Item what, const Arguments& given) {
  const Vec3 normal = given[2].vector();
  const double length = std::hypot(normal.x, normal.y, normal.z);
  if (length == 0) throw Error(given[2].place(), "the normal is zero; give the direction that the mirror faces");
  const Similarity map{given[1].vector(), normal / length};
  Reshaper reshaper(session);
  session.model.forEachBody(what, [&](BodyId id) { reshaper.reshape(id, map); });
  reshaper.finish(what, map);
}

void resize(Session& session, Item what, const Arguments& given) {
  const Argument* centre = given.option("CENTRE");
  const bool isInPlace = given.number("IN_PLACE").value_or(0) != 0;
  if (centre != nullptr && isInPlace)
    throw Error(centre->place(), "IN_PLACE resizes each body about its own centre; give only one of them");
  const Similarity map{
      .centre = centre != nullptr ? centre->vector() : positionOf({session.model, session.state}, what),
      .scale = given[1].number()};
  if (!isFinite(map.centre)) return;  // there are no bodies
  Reshaper reshaper(session);
  session.model.forEachBody(what, [&](BodyId id) {
    reshaper.reshape(id, isInPlace ? Similarity{session.state.bodies[id].position, {}, map.scale} : map);
  });
  reshaper.finish(what, isInPlace ? Similarity{} : map);
}

}  // namespace

void addReshapingStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  constexpr LevelNames kMirroring{"MIRROR OBJECT", "MIRROR OBJECTGROUP", "MIRROR OBJECTSUPERGROUP"},
      kResizing{"RESIZE OBJECT", "RESIZE OBJECTGROUP", "RESIZE OBJECTSUPERGROUP"};
  for (size_t k = 0; k < kLevels.size(); ++k) {
    const Level& level = kLevels[k];
    table.push_back(
        {kMirroring[k],
         Changes,
         {level.what(), triple("p", kLength, "A point of the mirror."),
          triple("n", kBare, "Its normal, of any length.")},
         {},
         level.applying(mirror),
         "Makes bodies into their mirror images, with their motion, markers and springs. Loads in world axes keep "
         "their directions."});
    table.push_back({kResizing[k],
                     Changes,
                     {level.what(), number("factor", kRatio, {1e-9, 1e9}, "For all lengths.")},
                     {triple("CENTRE", kLength, "The point that stays.").otherwise("the centre of mass"),
                      flag("IN_PLACE", "Each body keeps its own centre.").otherwise("FALSE")},
                     level.applying(resize),
                     "Scales bodies at the same density. Springs between them keep their stiffness and stretch."});
  }
}

}  // namespace pawl

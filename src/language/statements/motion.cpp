#include <algorithm>

#include "language/live/law_writer.hpp"
#include "language/session.hpp"
#include "language/statements/families.hpp"
#include "physics/forces/forces.hpp"

namespace pawl {
namespace {

using namespace dimension;

Terms ratesOf(LawWriter& law, const Terms& terms, std::string_view& lacking) {
  Terms rates;
  std::ranges::transform(terms, rates.begin(), [&](Term term) { return rateOf(law.builder, term, lacking); });
  return rates;
}

void writeLaws(ForcedMotion& motion, Session& session, const Arguments& given) {
  LawWriter law(session, given);
  const Terms p = law.vector("POSITION"), w = law.vector("ANGULAR_VELOCITY");
  std::string_view lacking;
  const Terms v = motion.placesCentre ? ratesOf(law, p, lacking) : law.vector("VELOCITY");
  if (!lacking.empty()) {
    throw Error(given.option("POSITION")->place(),
                "pawl cannot differentiate {}; give the law as a VELOCITY, or filter it through a STATE", lacking);
  }
  const Terms a = ratesOf(law, v, lacking), alpha = ratesOf(law, w, lacking);
  motion.law = law.builder.finish(std::array{p[0], p[1], p[2], v[0], v[1], v[2], w[0], w[1], w[2]});
  motion.rates = law.builder.finish(std::array{a[0], a[1], a[2], alpha[0], alpha[1], alpha[2]});

  const char* remedy = "for its present value, take that with LET first";
  refuseLoop(law.builder.finish(p), given[0].item(), {"POSITION"}, given.place, remedy);
  refuseLoop(law.builder.finish(v), given[0].item(), {"VELOCITY", "ACCELERATION"}, given.place, remedy);
  refuseLoop(law.builder.finish(w), given[0].item(), {"ANGULAR_VELOCITY"}, given.place, remedy);
}

bool follows(const ForcedMotion& follower, const ForcedMotion& leader, const Model& model) {
  Needs needs;
  needs.add(follower.law);
  bool reads = false;
  for (const Item item : needs.items) {
    model.forEachBody(item, [&](BodyId id) {
      reads |= std::ranges::binary_search(leader.members, id, {}, &ForcedMotion::Member::id);
    });
  }
  return reads;
}

/// Motions are imposed in order, so those that follow the newest, directly or not, go after it.
void putFollowersLast(Model& model) {
  std::vector<ForcedMotion> earlier, later;
  later.push_back(std::move(model.motions.back()));
  model.motions.pop_back();
  for (ForcedMotion& motion : model.motions) {
    const bool isLed = std::ranges::any_of(later, [&](const ForcedMotion& one) { return follows(motion, one, model); });
    (isLed ? later : earlier).push_back(std::move(motion));
  }
  model.motions = std::move(earlier);
  std::ranges::move(later, std::back_inserter(model.motions));
}

void setMotion(Session& session, const Arguments& given) {
  Model& model = session.model;
  State& state = session.state;
  ForcedMotion motion{given.place, {}, given.option("POSITION") != nullptr};
  if (motion.placesCentre && given.option("VELOCITY") != nullptr)
    throw Error("POSITION settles the VELOCITY too; give only one of them");
  writeLaws(motion, session, given);

  const Item what = given[0].item();
  const bool turns = !motion.law.isZero(6) || !motion.law.isZero(7) || !motion.law.isZero(8);
  const Vec3 centre = positionOf({model, state}, what);
  const auto setForced = [&](bool isForced) {
    model.forEachBody(what, [&](BodyId id) {
      Traits traits = model.traitsOf(id);
      traits.isFixed = true, traits.isForced = isForced;
      model.setTraits(id, traits);
    });
  };
  model.forEachBody(what, [&](BodyId id) {
    const Shape shape = model.traitsOf(id).shape;
    if (turns && (shape == Shape::Plane || (shape == Shape::PointMass && what.kind == ItemKind::Body))) {
      throw Error(given.option("ANGULAR_VELOCITY")->place(),
                  "{} is a {}, which cannot be turned in a run; leave ANGULAR_VELOCITY out", model.nameOf(id),
                  shape == Shape::Plane ? "plane" : "point mass");
    }
    motion.members.push_back({id, state.turning[id].attitude.inverse() * (state.bodies[id].position - centre)});
  });
  setForced(false);
  model.dropEndedLaws();
  setForced(true);
  model.motions.push_back(std::move(motion));
  if (!session.isRehearsal()) startMotion(session, model.motions.back());
  putFollowersLast(model);
}

}  // namespace

void startMotion(Session& session, const ForcedMotion& motion) {
  const Model& model = session.model;
  const BodyId first = motion.members[0].id;
  const Vec3 before = session.state.bodies[first].position;
  impose(motion, {model, session.state}, session.state);
  const Vec3 after = session.state.bodies[first].position;
  if (norm(after - before) <= 1e-12 + 1e-9 * norm(before) + 1e-6 * model.bodies[first].radius) return;
  throw Error(
      motion.place,
      "at time {} this law puts {} at {}, but it is at {}; add the difference to the law, or TRANSLATE it there first",
      model.units.show(session.state.time, kTime), model.nameOf(first), show(after), show(before));
}

void addMotionStatements(std::vector<Statement>& table) {
  using namespace parameter;
  table.push_back(
      {"SET MOTION",
       Statement::Effect::Changes,
       {item("what", kBodies, "Several bodies move as one rigid whole.")},
       {triple("POSITION", kLength, "Of the centre of mass. It must start where that is.")
            .live()
            .otherwise("from VELOCITY"),
        triple("VELOCITY", kSpeed, "Of the centre of mass.").live().otherwise("0"),
        triple("ANGULAR_VELOCITY", kSpin, "About it, in world axes. A plane cannot have one.").live().otherwise("0")},
       setMotion,
       "Forces a motion, which no load or contact changes. Setting FIXED ends it: with FALSE the body goes on "
       "freely."});
}

}  // namespace pawl

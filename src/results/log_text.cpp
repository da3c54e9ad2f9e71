#include "results/log_text.hpp"

#include <algorithm>
#include <cmath>

#include "physics/contact/law.hpp"

namespace pawl {
namespace {

using namespace dimension;

std::string showVector(Vec3 v) { return fmt::format("({:.6g}, {:.6g}, {:.6g})", v.x + 0, v.y + 0, v.z + 0); }

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

size_t countOf(const Model& model, Item item) {
  size_t count = 0;
  model.forEachBody(item, [&](BodyId) { ++count; });
  return count;
}

std::string describeStiffness(const ContactSettings& contact, const UnitSystem& units) {
  if (contact.model == ContactModel::Hertz) return "HERTZ, stiffness from the materials";
  const std::string limit =
      contact.overlap ? units.show(*contact.overlap, kLength) : fmt::format("{:g}%", 100 * kAutomaticOverlap);
  return fmt::format(
      "LINEAR, stiffness {}, tangential {}",
      contact.stiffness ? units.show(*contact.stiffness, kStiffness) : "automatic (overlap under " + limit + ")",
      contact.tangentialStiffness ? units.show(*contact.tangentialStiffness, kStiffness) : "2/7 of that");
}

/// Only what there is.
std::string describeRest(const Model& model, size_t withoutSurface) {
  const auto acts = [&](const Connector& connector) { return model.acts(connector); };
  const auto isOwn = [](const Force& force) { return !force.isDeleted && force.control == kNone; };
  const auto elements = std::ranges::count_if(model.connectors, acts) + std::ranges::count_if(model.forces, isOwn);
  const auto controls = std::ranges::count(model.controls, false, &Control::isDeleted);
  const auto states =
      std::ranges::count_if(model.states, [](const StateVariable& state) { return !state.name.empty(); });
  const auto flows = [&](bool supplies) {
    return std::ranges::count_if(model.flows,
                                 [&](const Flow& f) { return !f.isDeleted && f.supply.has_value() == supplies; });
  };
  std::string text = withoutSurface > 0 ? fmt::format(", {} without a surface", withoutSurface) : "";
  for (const auto& [count, noun] : {std::pair{static_cast<size_t>(elements), "force element"},
                                    {model.motions.size(), "forced motion"},
                                    {states, "state"},
                                    {controls, "control block"},
                                    {flows(true), "source"},
                                    {flows(false), "sink"}}) {
    if (count > 0) text += ", " + counted(count, noun);
  }
  return model.gravitation.sources.empty()
             ? text
             : fmt::format("{}, gravitation with G = {:g}", text, model.gravitation.constant);
}

}  // namespace

std::string describeUnits(const UnitSystem& units) {
  std::string text = fmt::format("Units {}:", units.name);
  for (const Dimension of : {kLength, kMass, kTime, kAngle, kForce, kStress, kEnergy, kDensity, kStiffness}) {
    text += fmt::format("{} {} {}", of == kLength ? "" : ",", nameOf(of), units.label(of));
  }
  return text + '\n';
}

std::string describeModel(const Model& model) {
  std::array<size_t, 5> shapes{};
  size_t fixed = 0;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    ++shapes[static_cast<size_t>(traits.shape)];
    fixed += traits.shape == Shape::Sphere && traits.isFixed ? 1 : 0;
  });
  const auto [spheres, planes, points, rigids, solids] = shapes;
  const ContactSettings& contact = model.contact.defaults;
  const double friction = contact.friction.value_or(kDefaultFriction);
  return fmt::format(
      "Model: {} ({} fixed), {}{}, {}{}\n"
      "Gravity: {} {}\n"
      "Contact: {}\n"
      "  restitution {:g}, friction {:g}, static friction {:g}, rolling friction {:g}\n"
      "Default material: {}, {}\n",
      counted(spheres, "sphere"), fixed, solids > 0 ? counted(solids, "other shape") + ", " : "",
      counted(planes, "plane"), counted(model.contact.pairs.size() + model.contact.byName.size(), "pair rule"),
      describeRest(model, points + rigids), showVector(model.gravity), model.units.label(kAcceleration),
      describeStiffness(contact, model.units), contact.restitution.value_or(kDefaultRestitution), friction,
      std::max(friction, contact.staticFriction.value_or(0)), contact.rollingFriction.value_or(0),
      model.materials[0].name, model.units.show(model.materials[0].density, kDensity));
}

std::string describeMasses(const Snapshot& now) {
  const Model& model = now.model;
  const auto line = [](auto... cells) { return fmt::format("  {:<18} {:>8}  {:>12}  {:<40} {}\n", cells...); };
  const auto heading = [&](const char* name, Dimension of) {
    return fmt::format("{} [{}]", name, model.units.label(of));
  };
  std::string text = "Masses:\n" + line("", "bodies", heading("mass", kMass), heading("centre", kLength),
                                        heading("principal inertia", kInertia));
  const auto add = [&](Item item) {
    const double mass = totalMass(now, item);
    text += line(model.nameOf(item), countOf(model, item), fmt::format("{:.6g}", mass),
                 mass > 0 ? showVector(positionOf(now, item)) : "-",
                 mass > 0 ? showVector(totalInertia(now, item).principal()) : "-");
  };
  for (uint32_t set = 0; set < model.sets.size(); ++set) {
    if (!model.sets[set].isDeleted && model.sets[set].name != "SELECTION") add({ItemKind::Group, set});
  }
  constexpr size_t kLooseShown = 20;
  size_t loose = 0;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    const bool isInSet = std::min({traits.cluster, traits.group, traits.supergroup}) != kNone;
    if (!isInSet && !traits.isMassless() && ++loose <= kLooseShown) add({ItemKind::Body, id});
  });
  if (loose > kLooseShown) text += fmt::format("  ({} more in no group)\n", loose - kLooseShown);
  add(kEverything);
  return text;
}

std::string describeMethod(const Model& model, const RunPlan& plan) {
  if (plan.isAdaptive) return "ADAPTIVE, " + plan.cause;
  return fmt::format("EXPLICIT, step {}, {}", model.units.show(plan.step, kTime), plan.cause);
}

std::string describePlan(const Model& model, const RunPlan& plan) {
  if (plan.isAdaptive) return fmt::format("Method: {}\n", describeMethod(model, plan));
  const auto& [share, pair] = plan.placement.deepest;
  const std::string overlaps =
      plan.placement.count == 0
          ? "none"
          : fmt::format("{}; the deepest, between {} and {}, is {:.3g}% of the smaller one's size",
                        plan.placement.count, model.nameOf(pair.first), model.nameOf(pair.second), 100 * share);
  return fmt::format("Starting overlaps: {}\nMethod: {}\n", overlaps, describeMethod(model, plan));
}

void Ledger::add(const Model& model, const RunReport& run, double seconds) {
  if (start_) edits_ += run.start.total() - end_.total();
  start_ = start_.value_or(run.start);
  end_ = run.end;
  edits_ += run.edits, work_ += run.work, dissipated_ += run.dissipated;
  peakWork_ = std::max(peakWork_, run.peakWork);
  if (run.deepest.value > deepestShare_) {
    deepestShare_ = run.deepest.value;
    const auto [a, b] = run.deepest.pair;
    const double size = contactSize(model.width(a) / 2, model.width(b) / 2);
    deepest_ = fmt::format("{:.3g}% of the smaller body's size ({}), between {} and {} at time {}", 100 * deepestShare_,
                           model.units.show(deepestShare_ * size, kLength), model.nameOf(a), model.nameOf(b),
                           model.units.show(run.deepestTime, kTime));
  }
  runSeconds_ += seconds, searchSeconds_ += run.searchSeconds, observerSeconds_ += run.observerSeconds;
  rebuilds_ += run.rebuilds;
  bodyCycles_ += static_cast<double>(run.cycles * countOf(model, kEverything));
}

std::string Ledger::describe(const Model& model, double totalSeconds, double writingSeconds) const {
  if (!start_) return "";
  const double unaccounted = start_->total() + edits_ + work_ - dissipated_ - end_.total();
  const double turnover =
      std::max({start_->kinetic + start_->elastic, end_.kinetic + end_.elastic, std::abs(dissipated_), std::abs(work_),
                peakWork_, std::abs(start_->gravitational - end_.gravitational)});
  const auto row = [](const char* label, double value, const std::string& remark = "") {
    return fmt::format("  {:<28}{:>14.6g}{}\n", label, value + 0, remark);
  };
  const auto parts = [](const Energies& e) {
    return fmt::format("  (kinetic {:.6g}, gravitational {:.6g}, elastic {:.6g})", e.kinetic, e.gravitational + 0,
                       e.elastic);
  };
  const auto time = [&](const std::string& label, double seconds) {
    return fmt::format("  {:<40}{:>10.3f} s {:>4.0f}%\n", label, seconds, 100 * seconds / totalSeconds);
  };
  return fmt::format("\nEnergy balance [{}]\n", model.units.label(kEnergy)) +
         row("at the start", start_->total(), parts(*start_)) + row("+ changes to the model", edits_) +
         row("+ work of loads and dampers", work_) + row("- lost in contact", dissipated_) +
         row("- at the end", end_.total(), parts(end_)) +
         row("= unaccounted", unaccounted,
             turnover > 0 ? fmt::format("  ({:.2g}% of the turnover)", 100 * std::abs(unaccounted) / turnover) : "") +
         fmt::format("\nLargest overlap: {}\n\nWhere the time went ({:.3f} s; {:.3g} million body-cycles a second)\n",
                     deepest_, totalSeconds, 1e-6 * bodyCycles_ / runSeconds_) +
         time("reading and building", totalSeconds - runSeconds_) +
         time("forces and motion", runSeconds_ - searchSeconds_ - observerSeconds_ - writingSeconds) +
         time(fmt::format("neighbour search, {}", counted(rebuilds_, "time")), searchSeconds_) +
         time("recording and writing", observerSeconds_ + writingSeconds);
}

}  // namespace pawl

#include "physics/contact/pair_rules.hpp"

#include <algorithm>
#include <tuple>

#include "model/name_patterns.hpp"

namespace pawl {
namespace {

std::optional<double> lower(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::min(a, b) : a ? a : b;
}

/// Lays a narrower level over a wider one. A level that states friction alone means its static friction too.
void narrow(ContactSettings& settings, const ContactSettings& level) {
  if (level.friction) settings.staticFriction.reset();
  settings.update(level);
}

/// The fewer bodies an item of this kind tends to hold, the higher.
int narrowness(Item item) {
  switch (item.kind) {
    case ItemKind::Body: return 16;
    case ItemKind::Cluster:
    case ItemKind::Group: return 4;
    case ItemKind::Supergroup: return 2;
    case ItemKind::Material: return 1;
    default: return 0;
  }
}

constexpr int kByName = 31;  // just below a rule for two bodies

}  // namespace

PairRules::PairRules(const Model& model) : model_(model) {
  const ContactSettings& defaults = model.contact.defaults;
  hasHertz = defaults.model == ContactModel::Hertz;
  hasAutomatic = !hasHertz && !defaults.stiffness;
  noteGrip(defaults);
  for (const auto& [pair, rule] : model.contact.pairs) {
    const ContactSettings& said = rule.settings;
    hasHertz |= said.model == ContactModel::Hertz;
    hasAutomatic |= said.model && said.model != ContactModel::Hertz && !said.stiffness && !defaults.stiffness;
    noteGrip(said);
    isUnselective &= !said.interacts.has_value();
    for (const Item item : {pair.first, pair.second}) {
      if (item.kind == ItemKind::Body && singledOut_.try_emplace(item.id, kinds()).second) ++ownKinds_;
      Mention& mention = mentions_[item];
      mention.stiffness = std::max(mention.stiffness, said.stiffness.value_or(0));
      mention.isHertz |= said.model == ContactModel::Hertz;
      mention.isLinear |= said.model && said.model != ContactModel::Hertz;
      mention.forcesContact |= said.interacts.value_or(false);
    }
  }
  if (!model.contact.byName.empty()) sortByNames();
  int fixedSpheres = 0;
  model.forEachBody(kEverything, [&](BodyId id) {
    const Traits& traits = model.traitsOf(id);
    noteGrip(traits.contact);
    stiffestOwn_ = std::max(stiffestOwn_, traits.contact.stiffness.value_or(0));
    if (traits.shape != Shape::Sphere) return;
    fixedSpheres += traits.isFixed ? 1 : 0;
    isUnselective &= traits.mode != InteractionMode::Passive && fixedSpheres < 2;
  });
}

std::vector<bool> PairRules::fitsOf(BodyId id) const {
  std::vector<bool> answers;
  for (const NameRule& rule : model_.contact.byName)
    answers.insert(answers.end(), {bodyFits(model_, id, rule.first), bodyFits(model_, id, rule.second)});
  return answers;
}

/// Bodies with the same traits that fit the same patterns are of one kind.
void PairRules::sortByNames() {
  isUnselective = false;
  std::map<std::pair<uint32_t, std::vector<bool>>, uint32_t> known;
  model_.forEachBody(kEverything, [&](BodyId id) {
    if (model_.traitsOf(id).cluster != kNone || singledOut_.contains(id)) return;
    const auto [entry, isNew] = known.try_emplace({model_.bodies[id].traits, fitsOf(id)}, kinds());
    singledOut_[id] = entry->second;
    ownKinds_ += isNew ? 1 : 0;
  });
}

void PairRules::noteGrip(const ContactSettings& settings) {
  hasHysteresis |= settings.model == ContactModel::Hysteretic, hasFrictionCurves |= settings.frictionCurve != nullptr;
  hasGrips |= settings.staticFriction || settings.rollingFriction > 0.0 || hasHysteresis || hasFrictionCurves;
}

std::vector<Item> PairRules::itemsOf(BodyId id) const {
  const Traits& traits = model_.traitsOf(id);
  std::vector<Item> items;
  for (const Item item :
       {Item{ItemKind::Body, id}, Item{ItemKind::Cluster, traits.cluster}, Item{ItemKind::Group, traits.group},
        Item{ItemKind::Supergroup, traits.supergroup}, Item{ItemKind::Material, traits.material}, kEverything}) {
    if (mentions_.contains(item)) items.push_back(item);
  }
  return items;
}

ContactSettings PairRules::ownSettings(const Traits& a, const Traits& b) const {
  const ContactSettings &x = a.contact, &y = b.contact, &defaults = model_.contact.defaults;
  ContactSettings own;
  own.restitution = lower(x.restitution, y.restitution);
  own.friction = lower(x.friction, y.friction);
  own.staticFriction =
      lower(x.staticFriction ? x.staticFriction : x.friction, y.staticFriction ? y.staticFriction : y.friction);
  own.rollingFriction = lower(x.rollingFriction, y.rollingFriction);
  // A side whose stiffness is left to pawl matches the other.
  const std::optional<double> kx = x.stiffness ? x.stiffness : defaults.stiffness;
  const std::optional<double> ky = y.stiffness ? y.stiffness : defaults.stiffness;
  own.stiffness = kx && ky && *kx != *ky ? 2 / (1 / *kx + 1 / *ky) : lower(kx, ky);
  own.interacts = a.mode != InteractionMode::None && b.mode != InteractionMode::None &&
                  (a.mode == InteractionMode::Active || b.mode == InteractionMode::Active);
  return own;
}

std::optional<ContactSettings> PairRules::settingsOf(BodyId a, BodyId b) const {
  const Traits &first = model_.traitsOf(a), &second = model_.traitsOf(b);
  if ((first.isFixed && second.isFixed) || !first.hasSurface() || !second.hasSurface()) return {};
  ContactSettings settings = model_.contact.defaults;
  narrow(settings, ownSettings(first, second));

  std::vector<std::tuple<int, uint64_t, const ContactSettings*>> rules;
  for (const Item x : itemsOf(a)) {
    for (const Item y : itemsOf(b)) {
      const auto rule = model_.contact.pairs.find(std::minmax(x, y));
      if (rule != model_.contact.pairs.end())
        rules.emplace_back(narrowness(x) + narrowness(y), rule->second.order, &rule->second.settings);
    }
  }
  const std::vector<bool> ofA = fitsOf(a), ofB = fitsOf(b);
  for (size_t k = 0; k < ofA.size(); k += 2) {
    if ((ofA[k] && ofB[k + 1]) || (ofB[k] && ofA[k + 1]))
      rules.emplace_back(kByName, k, &model_.contact.byName[k / 2].settings);
  }
  std::ranges::sort(rules);
  for (const auto& rule : rules) narrow(settings, *std::get<const ContactSettings*>(rule));

  return settings.interacts == true ? std::optional(settings) : std::nullopt;
}

std::optional<ContactLaw> PairRules::lawOf(BodyId a, BodyId b) const {
  const std::optional<ContactSettings> settings = settingsOf(a, b);
  if (!settings) return {};
  const Traits &first = model_.traitsOf(a), &second = model_.traitsOf(b);
  return ContactLaw(*settings, {first.youngModulus, first.poissonRatio}, {second.youngModulus, second.poissonRatio});
}

bool PairRules::neverTouches(BodyId id) const {
  if (!model_.traitsOf(id).hasSurface()) return true;
  if (model_.traitsOf(id).mode != InteractionMode::None) return false;
  const std::vector<bool> answers = fitsOf(id);
  for (size_t k = 0; k < answers.size(); ++k) {
    if (answers[k] && model_.contact.byName[k / 2].settings.interacts == true) return false;
  }
  return std::ranges::none_of(itemsOf(id), [&](Item item) { return mentions_.at(item).forcesContact; });
}

PairRules::StiffnessBound PairRules::stiffnessBound(BodyId id) const {
  const Traits& traits = model_.traitsOf(id);
  const ContactSettings& defaults = model_.contact.defaults;
  bool isHertz = defaults.model == ContactModel::Hertz, isLinear = !isHertz;
  StiffnessBound bound;
  for (const Item item : itemsOf(id)) {
    const Mention& mention = mentions_.at(item);
    bound.constant = std::max(bound.constant, mention.stiffness);
    isHertz |= mention.isHertz;
    isLinear |= mention.isLinear;
  }
  if (isHertz) bound.perRadius = traits.youngModulus;
  if (isLinear) {
    const std::optional<double> own = traits.contact.stiffness ? traits.contact.stiffness : defaults.stiffness;
    bound.constant = std::max(bound.constant, own.value_or(stiffestOwn_));
    bound.mayBeAutomatic = !own;
  }
  return bound;
}

}  // namespace pawl

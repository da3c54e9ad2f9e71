// COPY.

#include <algorithm>

#include "base/words.hpp"
#include "language/full_name.hpp"
#include "language/statements/fittings.hpp"
#include "language/statements/moves.hpp"

namespace pawl {
namespace {

/// Gives a copy of `what` the statement's new name, and each of its parts the name `name.part`.
class Copier {
 public:
  Copier(Session& session, Item what, const Argument& name)
      : session_(session),
        model_(session.model),
        state_(session.state),
        what_(what),
        name_(name),
        originals_(model_.bodiesOf(what)),
        first_(static_cast<BodyId>(model_.bodies.size())),
        own_(session.subsystems.fittingsOf(what)) {
    std::ranges::sort(own_);
  }

  Item copyAll() {
    if (what_ == kEverything) copies_[what_] = copySubsystem(what_);
    if (what_.isSet()) copySet(what_);
    for (uint32_t set = 0, count = model_.sets.size(); set < count && session_.subsystems.isSubsystem(what_); ++set) {
      const Item part{model_.sets[set].particle.cluster == set ? ItemKind::Cluster : ItemKind::Supergroup, set};
      const bool mayBeBodiless = part.kind == ItemKind::Cluster || session_.subsystems.isSubsystem(part);
      if (mayBeBodiless && model_.exists(part) && session_.subsystems.holds(what_, set)) copySet(part);
    }
    for (const BodyId id : originals_) copyBody(id);
    const Item whole = imageOf(what_);
    copies_.erase(kEverything);  // in a rule or a law, ALL goes on meaning all
    copyFittings();
    return whole;
  }

 private:
  /// Itself, if it is not copied.
  Item imageOf(Item item) const {
    if (item.kind == ItemKind::Body) return {item.kind, imageOf(item.id)};
    const auto found = copies_.find(item);
    return found != copies_.end() ? found->second : item;
  }
  BodyId imageOf(BodyId id) const {
    const auto found = std::ranges::lower_bound(originals_, id);
    return found != originals_.end() && *found == id ? first_ + static_cast<BodyId>(found - originals_.begin()) : id;
  }
  Anchor imageOf(const Anchor& anchor) const {
    return {imageOf(anchor.body), imageOf(Item{ItemKind::Marker, anchor.marker}).id, anchor.offset};
  }

  /// A part's name, less what it shares with that of the whole: bogie.wheel gives wheel.
  std::string partNameOf(Item original) const {
    std::string text = model_.nameOf(original);
    const std::string whole = model_.nameOf(what_);
    for (const std::string& prefix : {whole + '.', whole.substr(0, whole.rfind('.') + 1)}) {
      if (sameWord(text.substr(0, prefix.size()), prefix)) return text.substr(prefix.size());
    }
    return text;
  }

  std::string spellingFor(Item original) const {
    return session_.spell(name_) + (original == what_ ? "" : '.' + partNameOf(original));
  }

  void declare(Item original, Item copy) {
    if (original.kind != ItemKind::Body) copies_[original] = copy;
    if (original == what_) {
      session_.declare(name_, copy);
      return;
    }
    Variables& variables = session_.variables;
    const FullName part(partNameOf(original), session_.program.symbols);
    const Context outer = variables.context;
    variables.context.owner = variables.asOwner(name_.value.name);
    const std::optional<Name> name = part.node ? session_.evaluator.nameOf(*part.node) : std::nullopt;
    variables.context = outer;
    const bool isInNewSubsystem = session_.subsystems.isSubsystem(imageOf(what_));
    name ? session_.declare(*name, name_.place(), copy)
         : session_.subsystems.enrol(model_, copy, isInNewSubsystem ? imageOf(what_).id : outer.subsystem);
  }

  Item copySubsystem(Item original) {
    const Item copy{ItemKind::Supergroup, session_.subsystems.add(model_, spellingFor(original))};
    declare(original, copy);
    return copy;
  }

  uint32_t copySet(Item original) {
    if (copies_.contains(original)) return copies_.at(original).id;
    if (session_.subsystems.isSubsystem(original)) return copySubsystem(original).id;
    const auto id = static_cast<uint32_t>(model_.sets.size());
    const BodySet& set = model_.sets[original.id];
    model_.sets.push_back({spellingFor(original), {}, set.particle, set.velocity, set.spin, set.stickiness});
    declare(original, {original.kind, id});
    if (original.kind == ItemKind::Group) session_.group.last = id;
    if (original.kind == ItemKind::Supergroup) session_.supergroup.last = id;
    if (original.kind != ItemKind::Cluster) return id;
    const Traits particle = regrouped(model_.sets[id].particle);
    model_.sets[id].particle = particle;
    return id;
  }

  /// Sets that lie within `what` are copied. In place of those around it come the open ones.
  Traits regrouped(Traits traits) {
    const bool holdsAnything = what_ == kEverything || session_.subsystems.isSubsystem(what_);
    const auto regroup = [&](ItemKind level, uint32_t set, uint32_t open) {
      return set != kNone && (holdsAnything || level <= what_.kind) ? copySet({level, set}) : open;
    };
    traits.supergroup = regroup(ItemKind::Supergroup, traits.supergroup, session_.supergroup.open);
    traits.group = regroup(ItemKind::Group, traits.group, session_.group.open);
    traits.cluster = regroup(ItemKind::Cluster, traits.cluster, kNone);
    return traits;
  }

  void copyBody(BodyId original) {
    Traits traits = regrouped(model_.traitsOf(original));
    traits.isForced = false;
    const bool isNamed = traits.cluster == kNone;
    const Item item{ItemKind::Body, original};
    const BodyId id = session_.addBody({}, model_.bodies[original].radius, traits, isNamed ? spellingFor(item) : "");
    if (isNamed) declare(item, {ItemKind::Body, id});
    const BodyState& body = state_.bodies[original];
    state_.bodies[id] = {body.position, body.velocity, body.spin};
    if (const auto found = state_.turning.find(original); found != state_.turning.end())
      state_.turning[id] = {found->second.attitude, found->second.rolled};
    session_.conform(id);
  }

  /// Whether a fitting's end on this body, or on the ground, is copied.
  bool follows(BodyId id, Item fitting) const {
    return id != kNone ? imageOf(id) != id : std::ranges::binary_search(own_, fitting);
  }

  /// Adds a copy of an entry to its list, and names it.
  template <class List>
  auto& duplicate(List& list, Item original) {
    declare(original, {original.kind, static_cast<uint32_t>(list.size())});
    list.push_back(list[original.id]);
    list.back().name = spellingFor(original);
    return list.back();
  }

  void renewCell(uint32_t& cell, double value) { cell = cells_[cell] = state_.addCells(1, value); }

  void copyFittings() {
    const size_t markers = model_.markers.size(), connectors = model_.connectors.size(), forces = model_.forces.size();
    for (Item item{ItemKind::Marker, 0}; item.id < markers; ++item.id) {
      if (!follows(model_.markers[item.id].body, item) || !model_.exists(item)) continue;
      Marker& marker = duplicate(model_.markers, item);
      marker.body = imageOf(marker.body), marker.slide = kNone;
    }
    for (uint32_t k = 0; k < connectors; ++k) {
      const Connector& one = model_.connectors[k];
      const Item item = connectorItem(model_, k);
      if (follows(one.a.body, item) && follows(one.b.body, item) && model_.acts(one)) copyConnector(item);
    }
    for (Item item{ItemKind::Force, 0}; item.id < forces; ++item.id) {
      const Force& one = model_.forces[item.id];
      if (one.control != kNone || imageOf(one.on) == one.on || !model_.exists(item)) continue;
      Force& force = duplicate(model_.forces, item);
      force.on = imageOf(force.on), force.at = imageOf(force.at);
      renewCell(force.work, 0);
    }
    for (size_t k = connectors; k < model_.connectors.size(); ++k)
      redirect(model_.connectors[k].effort), redirect(model_.connectors[k].energy);
    for (size_t k = forces; k < model_.forces.size(); ++k) redirect(model_.forces[k].law);
    for (const uint32_t cell : ratedCells_) redirect(model_.rates[cell].law), redirect(model_.rates[cell].bend);
    for (const Item item : own_) {
      if (item.kind == ItemKind::Flow && model_.exists(item)) copyFlow(item);
    }
    copyRules();
  }

  void copyConnector(Item original) {
    Connector& connector = duplicate(model_.connectors, original);
    connector.a = imageOf(connector.a), connector.b = imageOf(connector.b);
    renewCell(connector.work, 0);
    if (connector.isRotary) renewCell(connector.turns, state_.cells[connector.turns]);
    const uint32_t id = imageOf(original).id;
    for (const auto& [cell, rate] : model_.rates) {  // by rising cell, so a cylinder's two stay side by side
      if (rate.connector != original.id) continue;
      uint32_t fresh = cell;
      renewCell(fresh, state_.cells[cell]);
      model_.rates[fresh] = {rate.subject + "'s copy", rate.place, rate.law, rate.bend, id};
      ratedCells_.push_back(fresh);
    }
    if (connector.pressures != kNone) connector.pressures = cells_.at(connector.pressures);
  }

  /// The copy starts afresh.
  void copyFlow(Item original) {
    Flow& flow = duplicate(model_.flows, original);
    flow.particles = imageOf(flow.particles), flow.count = flow.mass = 0;
    if (!flow.supply) return;
    flow.supply->container = imageOf(flow.supply->container);
    flow.supply->start = std::max(flow.supply->start, state_.time);
  }

  /// A law that read something copied reads the copy.
  void redirect(Formula& law) const {
    law.redirect([&](Sensor& sensor) {
      const bool isCell = sensor.kind >= Sensor::Kind::Cell && sensor.kind <= Sensor::Kind::CellBend;
      if (isCell && cells_.contains(sensor.index)) sensor.index = cells_.at(sensor.index);
      if (sensor.kind < Sensor::Kind::Quantity) return;
      for (Item& item : sensor.items) item = imageOf(item);
    });
  }

  void copyRules() const {
    std::vector<std::pair<std::pair<Item, Item>, PairRule>> rules;
    for (const auto& [pair, rule] : model_.contact.pairs) {
      const Item a = imageOf(pair.first), b = imageOf(pair.second);
      if (std::pair(a, b) != pair) rules.emplace_back(std::minmax(a, b), rule);
    }
    model_.contact.pairs.insert(rules.begin(), rules.end());
    for (const Item source : std::vector(model_.gravitation.sources)) {
      if (imageOf(source) != source) model_.gravitation.sources.push_back(imageOf(source));
    }
  }

  Session& session_;
  Model& model_;
  State& state_;
  Item what_;
  const Argument& name_;
  std::vector<BodyId> originals_;  // by rising id; their copies follow from `first_` on
  BodyId first_;
  std::vector<Item> own_;        // a subsystem's fittings
  std::map<Item, Item> copies_;  // of all but bodies
  std::map<uint32_t, uint32_t> cells_;
  std::vector<uint32_t> ratedCells_;
};

}  // namespace

void addCopyStatements(std::vector<Statement>& table) {
  using namespace parameter;
  constexpr LevelNames kCopying{"COPY OBJECT", "COPY OBJECTGROUP", "COPY OBJECTSUPERGROUP"};
  for (size_t k = 0; k < kLevels.size(); ++k) {
    table.push_back(
        {kCopying[k],
         Statement::Effect::Builds,
         {newItem("The copy's name. Its parts are name.part."), kLevels[k].what(),
          triple("d", dimension::kLength, "From the original to the copy.").otherwise("0")},
         {},
         [k](Session& session, const Arguments& given) {
           const Item copy = Copier(session, kLevels[k].itemOf(session, given[1]), given[0]).copyAll();
           if (given.positional.size() > 2) translate(session, copy, {}, given[2].vector());
         },
         "Copies bodies with their motion, markers, forces and contact rules, and the springs between them."});
  }
}

}  // namespace pawl

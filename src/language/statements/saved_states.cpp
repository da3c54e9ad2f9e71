// SAVE STATE and LOAD STATE: bodies, their motion and their contacts, carried from one macro to another by name.

#include <algorithm>
#include <numeric>

#include "base/words.hpp"
#include "language/full_name.hpp"
#include "language/session.hpp"
#include "language/statements/families.hpp"
#include "language/statements/output_file.hpp"
#include "results/archive_file.hpp"
#include "state/archiving.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kKind = "state";

void keepState(Archive& archive, std::string& units, Model& model, State& state) {
  archive("units", units)("state", state);
  archive.within("model", [&] { keepBodies(archive, model); });
}

void saveState(Session& session, const Arguments& given) {
  const std::string file = outputFileOf(given[0], kStateFolder, "bed.h5");
  const OutputFolder* folder = openOutputFolder(session, kStateFolder);
  if (folder == nullptr) return;
  std::string units(session.model.units.name);
  // A formula cannot be stored without its macro, so the loading macro makes such a surface itself.
  std::optional<Model> rest;
  session.model.forEachBody(kEverything, [&](BodyId id) {
    const Solid* solid = session.model.traitsOf(id).solid.get();
    if (solid == nullptr || std::ranges::none_of(solid->lumps(), &Lump::isRelief)) return;
    (rest ? *rest : rest.emplace(session.model)).deleteBody(id);
    session.output->note("states", session.model.nameOf(id) + " is a formula, and is left out of the saved state");
  });
  folder->replace(file, true, [&](const fs::path& draft) {
    writeArchive(draft, kKind,
                 [&](Archive& archive) { keepState(archive, units, rest ? *rest : session.model, session.state); });
  });
  session.output->note("states", "Saved the state as " + file);
}

/// Brings the bodies of a saved model into the session's.
class Importer {
 public:
  Importer(Session& session, Place place, const Model& model, const State& state)
      : session_(session),
        place_(place),
        from_(model),
        state_(state),
        ids_(model.bodies.size(), kNone),
        sets_(model.sets.size(), kNone) {}

  void bringAll() {
    for (BodyId id = 0; id < from_.bodies.size(); ++id) {
      if (from_.exists(id)) bringMotion(id, ids_[id] = from_.traitsOf(id).cluster != kNone ? particle(id) : named(id));
    }
    std::vector<bool> isLoaded(session_.state.bodies.size());
    for (const BodyId id : ids_) {
      if (id != kNone) isLoaded[id] = true;
    }
    bringContacts(isLoaded), bringPatches(isLoaded);
  }

 private:
  /// Nothing if the macro has no word for it, and so cannot ask for it.
  std::optional<Name> nameOf(const std::string& text) const {
    const FullName name(text, session_.program.symbols);
    return name.node ? session_.evaluator.nameOf(*name.node) : std::nullopt;
  }

  /// The macro's own item of this name, or kNone.
  uint32_t find(const std::string& text, ItemKind kind) const {
    const std::optional<Name> name = nameOf(text);
    const Binding* binding = name ? session_.variables.find(*name) : nullptr;
    if (binding == nullptr || binding->role != Binding::Role::Item || !session_.model.exists(binding->value.item))
      return kNone;
    if (binding->value.item.kind == kind) return binding->value.item.id;
    throw Error("{} is {} here, but {} in the file; rename it", text, describeKinds(anyOf(binding->value.item.kind)),
                describeKinds(anyOf(kind)));
  }

  std::string declare(const std::string& text, Item item) const {
    if (const std::optional<Name> name = nameOf(text)) session_.declare(*name, place_, item);
    return session_.variables.openPrefix() + text;
  }

  uint32_t setFor(uint32_t saved, ItemKind kind) {
    if (saved == kNone) return kNone;
    if (sets_[saved] == kNone) sets_[saved] = find(from_.sets[saved].name, kind);
    if (sets_[saved] != kNone) return sets_[saved];
    std::vector<BodySet>& sets = session_.model.sets;
    const auto id = sets_[saved] = static_cast<uint32_t>(sets.size());
    sets.push_back({declare(from_.sets[saved].name, {kind, id})});
    if (kind != ItemKind::Cluster) return id;
    const Traits particle = adopted(from_.sets[saved].particle);
    sets[id].particle = particle;
    return id;
  }

  /// What was the material's is now that of the macro's material of the same name. Contact settings are left behind.
  Traits adopted(Traits traits) {
    const Material& old = from_.materials[traits.material];
    const std::vector<Material>& materials = session_.model.materials;
    const auto found = std::ranges::find_if(materials.rbegin(), materials.rend(),
                                            [&](const Material& one) { return sameWord(one.name, old.name); });
    if (found == materials.rend())
      throw Error("the saved bodies are of the material {0}; make it with CREATE MATERIAL ({0}, ...) first", old.name);
    traits.material = static_cast<uint32_t>(materials.rend() - found - 1);
    if (traits.density == old.density) traits.density = found->density;
    if (traits.youngModulus == old.youngModulus) traits.youngModulus = found->youngModulus;
    if (traits.poissonRatio == old.poissonRatio) traits.poissonRatio = found->poissonRatio;
    traits.contact = {}, traits.isForced = false;
    traits.cluster = setFor(traits.cluster, ItemKind::Cluster), traits.group = setFor(traits.group, ItemKind::Group);
    traits.supergroup = setFor(traits.supergroup, ItemKind::Supergroup);
    session_.joinOpenGroups(traits);
    return traits;
  }

  BodyId checked(BodyId own, BodyId saved) const {
    const Model& model = session_.model;
    if (model.exists(own) && model.traitsOf(own).shape == from_.traitsOf(saved).shape &&
        model.traitsOf(own).solid == from_.traitsOf(saved).solid &&
        model.bodies[own].radius == from_.bodies[saved].radius) {
      return own;
    }
    throw Error("{} has another shape or size here than in the file; leave it to LOAD STATE to make it",
                from_.nameOf(saved));
  }

  BodyId named(BodyId saved) {
    const std::string text = from_.nameOf(saved);
    if (const BodyId own = find(text, ItemKind::Body); own != kNone) return checked(own, saved);
    const BodyId id = session_.addBody({}, from_.bodies[saved].radius, adopted(from_.traitsOf(saved)),
                                       session_.variables.openPrefix() + text);
    declare(text, {ItemKind::Body, id});
    return id;
  }

  /// A particle keeps its number. It is like the others of its cluster here, unless it was unlike them there.
  BodyId particle(BodyId saved) {
    Model& model = session_.model;
    const Traits& old = from_.traitsOf(saved);
    const uint32_t cluster = setFor(old.cluster, ItemKind::Cluster), number = from_.bodies[saved].label;
    if (number <= model.sets[cluster].members.size()) return checked(model.sets[cluster].members[number - 1], saved);
    const Traits plain = model.sets[cluster].particle;
    while (model.sets[cluster].members.size() + 1 < number) model.deleteBody(session_.addBody({}, 0, plain));
    Traits traits = old == from_.sets[old.cluster].particle ? plain : adopted(old);
    traits.contact = plain.contact;
    return session_.addBody({}, from_.bodies[saved].radius, traits);
  }

  void bringMotion(BodyId saved, BodyId id) const {
    State& state = session_.state;
    state.bodies[id] = state_.bodies[saved];
    if (!state.angles.empty() && !state_.angles.empty()) state.angles[id] = state_.angles[saved];
    if (const auto found = state_.turning.find(saved); found != state_.turning.end()) state.turning[id] = found->second;
    session_.conform(id);
  }

  /// They replace those that the loaded bodies had.
  void bringContacts(const std::vector<bool>& isLoaded) const {
    State& state = session_.state;
    std::vector<std::pair<ContactHistory, GripHistory>> all;
    const auto gripOf = [](const State& of, size_t k) { return of.grips.empty() ? GripHistory{} : of.grips[k]; };
    for (size_t k = 0; k < state.contacts.size(); ++k) {
      const ContactHistory& contact = state.contacts[k];
      if (!isLoaded[contact.first] && !isLoaded[contact.second]) all.emplace_back(contact, gripOf(state, k));
    }
    for (size_t k = 0; k < state_.contacts.size(); ++k) {
      auto [contact, grip] = std::pair(state_.contacts[k], gripOf(state_, k));
      contact.first = ids_[contact.first], contact.second = ids_[contact.second];
      if (contact.first > contact.second)
        std::swap(contact.first, contact.second), contact.shear = -contact.shear, grip.roll = -grip.roll;
      if (contact.second != kNone) all.emplace_back(contact, grip);
    }
    std::ranges::sort(all, {}, [](const auto& one) { return std::pair(one.first.first, one.first.second); });
    const bool hasGrips = !state.grips.empty() || !state_.grips.empty();
    state.contacts.clear(), state.grips.clear();
    for (const auto& [contact, grip] : all) {
      state.contacts.push_back(contact);
      if (hasGrips) state.grips.push_back(grip);
    }
  }

  /// A patch is in its second body's axes. Of two solids of one size that is the newer, which may now be the other.
  void bringPatches(const std::vector<bool>& isLoaded) const {
    const Model& model = session_.model;
    std::vector<PatchHistory>& patches = session_.state.patches;
    std::erase_if(patches,
                  [&](const auto& old) { return isLoaded[old.contact.first] || isLoaded[old.contact.second]; });
    for (PatchHistory patch : state_.patches) {
      const BodyId a = patch.contact.first = ids_[patch.contact.first];
      const BodyId b = patch.contact.second = ids_[patch.contact.second];
      if (a == kNone || b == kNone) continue;
      const bool isFlipped = a > b && model.traitsOf(a).solid && model.bodies[a].radius == model.bodies[b].radius;
      if (!isFlipped) patches.push_back(patch);
    }
    std::ranges::stable_sort(patches, {},
                             [](const auto& one) { return std::pair(one.contact.first, one.contact.second); });
  }

  Session& session_;
  Place place_;
  const Model& from_;
  const State& state_;
  std::vector<uint32_t> ids_, sets_;  // here, by their numbers in the file
};

void loadState(Session& session, const Arguments& given) {
  const Place quoted = given[0].value.text;
  Model model(session.model.units);
  State state;
  std::string units;
  readArchive(session.program.inputs->locate(resolvePath(quoted.text(), *quoted.source)), kKind,
              [&](Archive& archive) { keepState(archive, units, model, state); });
  if (units != session.model.units.name)
    throw Error(given[0].place(), "this state is in {0}; start the macro with SET UNITS ({0})", units);
  Importer(session, given.place, model, state).bringAll();
}

}  // namespace

void addSavedStateStatements(std::vector<Statement>& table) {
  table.push_back({"SAVE STATE",
                   Statement::Effect::Changes,
                   {{"name", Parameter::Type::Any, "A file name in double quotes, without a folder."}},
                   {},
                   saveState,
                   "Writes the bodies, their motion and their contacts to states/ among the results."});
  table.push_back({"LOAD STATE",
                   Statement::Effect::Builds,
                   {{"file", Parameter::Type::Path, "One that SAVE STATE wrote."}},
                   {},
                   loadState,
                   "Takes bodies, motion and contacts from a file. Bodies and clusters that the macro has made keep "
                   "their properties, and the others are made. Materials and contact settings are this macro's."});
}

}  // namespace pawl

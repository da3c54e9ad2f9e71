#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "expression/evaluator.hpp"
#include "language/program.hpp"
#include "language/subsystems.hpp"
#include "results/checkpoints.hpp"
#include "results/log_text.hpp"
#include "results/recorder.hpp"
#include "state/quantities.hpp"

namespace pawl {

struct Drawing;

/// How much a rehearsal has had to skip, because it depended on results.
enum class Doubt : uint8_t {
  None,
  Properties,  // items exist as in the real run, but may have other properties
  Particles,   // and a cluster may have more particles
  Names,       // items, tracks and indexed variables may be missing
};

/// What a rehearsal no longer knows once it has skipped a statement.
inline Doubt doubtFrom(Statement::Effect effect) {
  return effect == Statement::Effect::Changes ? Doubt::Properties
         : effect == Statement::Effect::Fills ? Doubt::Particles
                                              : Doubt::Names;
}

/// A statement in a control system or a WHEN block. Its arguments are constants, and the run renews some of them.
struct DeferredCommand {
  Command command;
  Place place;
  Context context;
  std::vector<uint32_t> varying;  // by their order in Command::forEachArgument
};

struct DeclaredTrack {
  size_t index;
  Value::Kind kind;
  Dimension dimension;
};

struct DeclaredParameter {
  std::string name;
  uint32_t subsystem = kNone;
};

/// All that statements change. A rehearsal works on a copy.
struct Workspace {
  explicit Workspace(const Program& compiled);

  Model model;
  State state;
  Variables variables;
  Instruments instruments;
  Ledger ledger;
  std::vector<std::shared_ptr<Drawing>> drawings;  // the elements, by id; a copy shares them until it changes one

  std::map<std::string, DeclaredTrack> tracks;  // these four by their names in lower case
  std::set<std::string> series, results;
  std::map<std::string, DeclaredParameter> parameters;
  Subsystems subsystems;
  std::vector<DeferredCommand> deferred;
  std::vector<Formula> lowered;       // their live arguments
  double interval = 0;                // DT, for the one that is being carried out
  Doubt doubtAfterRun = Doubt::None;  // from what they may do

  struct Grouping {
    uint32_t open = kNone, last = kNone;
    Place begunAt;
  };
  Grouping group, supergroup;
  std::set<BodyId> selected;
  uint32_t selection = kNone;                      // the set that holds those, once SELECTION has been read
  std::map<std::string, Place> uncheckedPatterns;  // of the rules by name that no RUN has met yet

  std::map<uint32_t, uint64_t> runTurns;  // by a RUN's offset in its file: how often it has begun
  size_t seriesWidth = 1;                 // numbers in one sample, with its time
  double plannedSamples = 0;              // counted by a rehearsal
  bool wasReached = false;
  bool areForcesStale = true;  // the model has changed since State's forces were found
  bool isEdited = true;        // and since the last run
  std::string loggedModel;
};

/// What statements act on, and what expressions ask.
class Session final : public Workspace, public World {
 public:
  /// Without an output it is a rehearsal.
  Session(const Program& compiled, Workspace workspace, Output* out, int mostThreads)
      : Workspace(std::move(workspace)), program(compiled), output(out), threads(mostThreads) {}
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session() = default;

  const Program& program;
  Output* output;
  Checkpoints* checkpoints = nullptr;
  int threads;
  Evaluator evaluator{&variables, this};
  Doubt doubt = Doubt::None;

  bool isRehearsal() const { return output == nullptr; }
  void warn(std::string_view topic, Place place, std::string_view text) const;

  /// Gives a new item its name. Throws if the name is taken.
  /// A body or a set joins the subsystem that the name is in.
  void declare(const Name& name, Place place, Item item);
  void declare(const Argument& name, Item item) { declare(name.value.name, name.place(), item); }
  std::string spell(const Argument& name) const { return variables.spell(name.value.name); }
  /// With its last word as it stands at `place`, even if a variable has that word in another letter case.
  std::string spellAsWritten(const Name& name, Place place) const;
  /// Throws unless the value is an item of one of these kinds that still exists.
  void checkItem(const Value& value, ItemKinds kinds, std::string_view subject, Place place) const;
  std::string nameOf(Item item) const;
  Datum datumOf(const Value& value) const;
  /// A value of the running text, in the model's units and labelled with them.
  NamedDatum reportOf(const std::string& name, const Value& value) const;

  /// The factor from the units of the running text to the model's. It is 1 in the main macro.
  double toModelUnits(Dimension of) const {
    return variables.context.units == 0 ? 1 : unitFactor(variables.system(variables.context.units), model.units, of);
  }
  /// For a statement that sets something for the whole model: true, and logged, if it stands in a merged file.
  bool leavesToMainMacro(Place statement) const;

  /// Adds a body at rest. A particle needs no name.
  BodyId addBody(Vec3 position, double radius, const Traits& traits, std::string name = "");
  /// Puts `traits` into the group and the supergroup that are open.
  void joinOpenGroups(Traits& traits) const;
  /// Checks the body's mass, and removes whatever motion its traits forbid.
  void conform(BodyId id);

  /// The model as it stands, up to date in what `reads` names.
  Snapshot snapshot(Reads reads);

  struct Live {
    Gauge gauge;   // in the model's units, if its dimension is known
    Value sample;  // tells its kind and its dimension
  };
  Live makeLive(const Node& expression);

  Value probe(const Node& call, std::span<const Value> arguments) override;
  Timing timingOf(const Node& call) const override;
  const Function& function(const Node& call) const override { return program.functions[call.index]; }
  Value read(Item item) override;
  Value resolve(const Name& name) override;
  [[noreturn]] void refuse(const Name& name, Place place) const override;

 private:
  uint32_t subsystemOf(const Name& name) const;
  void refusePrefix(const Name& name, Place place) const;
  const BodySet* clusterOf(const Name& particle) const;
};

/// The names that have a value unless the macro gives them another: the materials, sonar's last groups, and EACH.
const std::vector<std::string_view>& builtInNames();

}  // namespace pawl

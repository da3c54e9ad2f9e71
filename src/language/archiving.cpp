// A macro under way, in an Archive: where it has got to, and all that its statements have made.

#include "results/archiving.hpp"

#include "base/words.hpp"
#include "expression/builtins.hpp"
#include "expression/integral.hpp"
#include "geometry/archiving.hpp"
#include "language/interpreter.hpp"
#include "language/plugin_calls.hpp"
#include "language/statements/drawings.hpp"
#include "parts/cubics.hpp"
#include "plugin/function.hpp"

namespace pawl {
inline namespace {

template <class Rows>
std::vector<std::string> rowNames(const Rows& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.emplace_back(row.name);
  return names;
}

void acquaint(Archive& archive, const Program& program) {
  for (const std::deque<Source>* sources : {&program.files, &program.arguments}) {
    for (const Source& source : *sources) archive.sources.push_back(&source);
  }
  std::vector<std::string> texts, words;
  for (const Source* source : archive.sources) texts.push_back(source->text());
  const std::vector<std::string> present = texts;
  archive("sources", texts);
  if (texts != present) archive.refuse("it belongs to another macro, or the copies in inputs/ have been edited");

  words.reserve(program.symbols.size());
  for (Symbol symbol = 0; symbol < program.symbols.size(); ++symbol)
    words.push_back(upperCase(program.symbols[symbol]));
  archive.dictionary("symbols", std::move(words));
  archive.dictionary("quantities", rowNames(quantities()));
  archive.dictionary("builtins", rowNames(builtins())), archive.dictionary("probes", rowNames(probes()));
  archive.loadRoutine = [&](std::string_view kind) {
    std::shared_ptr<const Routine> routine = kind == "integral"  ? loadIntegral(archive)
                                             : kind == "cubics"  ? loadCubics(archive)
                                             : kind == "plug-in" ? loadForeign(archive, pluginFunctions(program))
                                                                 : elementaryRoutine(kind);
    if (!routine) archive.refuse("it calls a function that this pawl or its plug-ins do not have");
    return routine;
  };
}

/// An instruction is stored by its place in the text, which does not depend on how a release compiles that.
void keepInstruction(Archive& archive, const Program& program, uint32_t& index) {
  const std::vector<Instruction>& code = program.code;
  Instruction::Kind kind{};
  Place place;
  int64_t rank = -1;  // among those of one kind and place; -1 stands for the end
  const auto isAlike = [&](const Instruction& other) {
    return other.kind == kind && other.place.source == place.source && other.place.offset == place.offset;
  };
  if (!archive.isLoading() && index < code.size()) {
    kind = code[index].kind, place = code[index].place;
    rank = std::count_if(code.begin(), code.begin() + index, isAlike);
  }
  archive("kind", kind)("place", place)("rank", rank);
  if (!archive.isLoading()) return;
  const bool isEnd = rank < 0;
  for (index = 0; index < code.size() && !(isAlike(code[index]) && rank-- == 0);) ++index;
  if (index == code.size() && !isEnd) archive.refuse("it belongs to another macro");
}

/// Only the arguments differ from the statement in the program.
void keepDeferred(Archive& archive, const Program& program, std::vector<DeferredCommand>& all) {
  std::map<std::pair<const Source*, uint32_t>, const Command*> commands;
  for (const Instruction& one : program.code) {
    if (one.kind == Instruction::Kind::Command) commands[{one.place.source, one.place.offset}] = &one.command;
  }
  all.resize(archive.length(all.size()));
  for (DeferredCommand& deferred : all) {
    archive("place", deferred.place)("context", deferred.context)("varying", deferred.varying);
    const auto found = commands.find({deferred.place.source, deferred.place.offset});
    if (found == commands.end()) archive.refuse("it belongs to another macro");
    if (archive.isLoading()) deferred.command = *found->second;
    Command::forEachArgument(deferred.command, [&](Node& node, const Parameter*) { archive("arguments", node); });
  }
}

void keep(Archive& archive, DeclaredTrack& t) { archive("index", t.index)("kind", t.kind)("dimension", t.dimension); }

void keep(Archive& archive, DeclaredParameter& p) { archive("name", p.name)("subsystem", p.subsystem); }

void keep(Archive& archive, Workspace::Grouping& g) { archive("open", g.open)("last", g.last)("begun_at", g.begunAt); }

void keep(Archive& archive, Stroke& s) { archive("piece", s.piece)("from_z", s.fromZ)("to_z", s.toZ); }

void keep(Archive& archive, Drawing::Blank& b) { archive("form", b.form)("count", b.count)("points", b.points); }

void keep(Archive& archive, Drawing::CamFigures& c) {
  archive("most_pressure_angle", c.mostPressureAngle)("least_radius", c.leastRadius);
}

void keep(Archive& archive, std::shared_ptr<Drawing>& drawing) {
  if (archive.isLoading()) drawing = std::make_shared<Drawing>();
  archive("name", drawing->name)("strokes", drawing->strokes)("group", drawing->group);
  archive("blank", drawing->blank)("cam", drawing->cam);
}

void keep(Archive& archive, Position::Loop& l) {
  archive("from", l.from)("step", l.step)("turns", l.turns)("turn", l.turn)("dimension", l.dimension);
}

void keep(Archive& archive, Position::Opening& o) {
  archive("outer", o.outer)("loops", o.loops)("calls", o.calls)("overrides", o.overrides)("is_merge", o.isMerge);
  archive("selected", o.selected);
}

void keep(Archive& archive, Override& o) {
  archive("name", o.name)("value", o.value)("units", o.units)("key", o.key)("place", o.place)("is_used", o.isUsed);
}

}  // namespace

void Subsystems::keep(Archive& archive) {
  rows_.resize(archive.length(rows_.size()));
  for (Row& row : rows_) archive("around", row.around)("is_subsystem", row.isSubsystem);
  archive("fittings", fittings_);
}

void Interpreter::keep(Archive& archive) {
  acquaint(archive, program_);
  archive.within("position", [&] {
    keepInstruction(archive, program_, current_), keepInstruction(archive, program_, at_.next);
    at_.calls.resize(archive.length(at_.calls.size()));
    for (uint32_t& call : at_.calls) keepInstruction(archive, program_, call);
    archive("loops", at_.loops)("openings", at_.openings)("overrides", at_.overrides);
    archive("turns_since_run", at_.turnsSinceRun);
  });
  std::vector<std::span<const Symbol>> locals;
  locals.reserve(at_.calls.size());
  for (const uint32_t call : at_.calls) locals.emplace_back(program_.procedures[program_.code[call].jump].locals);

  Session& s = session_;
  archive.within("variables", [&] { s.variables.keep(archive, locals); });
  archive.within("deferred", [&] { keepDeferred(archive, program_, s.deferred); });
  archive("model", s.model)("state", s.state)("instruments", s.instruments)("ledger", s.ledger)("output", *s.output);
  archive("tracks", s.tracks)("series", s.series)("results", s.results)("parameters", s.parameters);
  archive("subsystems", s.subsystems)("lowered", s.lowered)("group", s.group)("supergroup", s.supergroup);
  archive("series_width", s.seriesWidth)("was_reached", s.wasReached)("are_forces_stale", s.areForcesStale);
  archive("is_edited", s.isEdited);
  archive("selected", s.selected)("selection", s.selection)("unchecked_patterns", s.uncheckedPatterns);
  archive("logged_model", s.loggedModel)("run_turns", s.runTurns)("drawings", s.drawings);
}

}  // namespace pawl

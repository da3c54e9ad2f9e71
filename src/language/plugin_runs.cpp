#include "language/plugin_runs.hpp"

#include "base/words.hpp"
#include "language/expression_compiler.hpp"
#include "language/full_name.hpp"
#include "language/session.hpp"
#include "plugin/plugins.hpp"

namespace pawl {
namespace {

/// Reads a name that a plug-in gives, as the main macro would at its top level.
Value valueNamed(Session& session, std::string_view text) {
  const Symbols& symbols = session.program.symbols;
  const FullName name(text, symbols);
  if (!name.unknownWord.empty()) {
    std::set<std::string_view> known;
    session.variables.forEachName([&](const Name& other) { known.insert(symbols[other.symbol]); });
    const std::string hint = suggestion(name.unknownWord, std::vector(known.begin(), known.end()));
    throw Error("the macro has no {}{}", text, hint.empty() ? "; set or create it before the RUN" : hint);
  }
  if (!name.node) throw Error("\"{}\" is no name; write one such as ball, ball[3] or bogie[1].frame", text);
  struct Restorer {
    Context &context, outer;
    ~Restorer() { context = outer; }
  } const restorer{session.variables.context, std::exchange(session.variables.context, {})};
  return session.evaluator.freeze(*name.node).constant;  // which leaves a STATE as its item
}

}  // namespace

void loadPlugins(std::span<const std::filesystem::path> files, Program& program) {
  if (files.empty()) return;
  const auto remark = [&program](std::string_view line) { program.remarks.emplace_back(line); };
  program.plugins = std::make_shared<Plugins>(PluginCommons{*program.units, reservedWords(), describeKinds, remark});
  for (const std::filesystem::path& file : files) program.plugins->load(program.inputs->locate(file));
}

std::string describePlugins(const Program& program) { return program.plugins ? program.plugins->description() : ""; }

void startPlugins(Session& session, bool isCheck) {
  Plugins* plugins = session.program.plugins.get();
  if (plugins == nullptr) return;
  plugins->commons.log = [output = session.output](std::string_view line) { output->log(line); };
  const auto find = [&](std::string_view name) { return valueNamed(session, name); };
  plugins->start(session.model, session.state, find, isCheck);
}

Extension* pluginExtension(const Session& session) {
  return session.program.plugins && !session.isRehearsal() ? session.program.plugins->extension() : nullptr;
}

void finishPlugins(Session& session, Place run) {
  if (!session.program.plugins) return;
  const Extension::Reply reply = session.program.plugins->finish(session.model, session.state);
  session.areForcesStale |= reply.hasSetCells;
  if (reply.halts) {
    session.output->event({.time = session.state.time, .kind = "halt", .value = static_cast<double>(run.line())},
                          session.model);
  }
}

}  // namespace pawl

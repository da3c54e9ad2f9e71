#include "language/parameters.hpp"

#include <algorithm>
#include <utility>

#include "base/words.hpp"

namespace pawl {
namespace {

std::string_view lastWordOf(std::string_view name) { return name.substr(name.rfind('.') + 1); }

Node compileSetting(const Source& value, bool isText, ExpressionCompiler& expressions) {
  if (!isText || value.text().starts_with('"')) return expressions.compile(syntax::parseExpression(value));
  const Place whole = value.at(0, value.text().size() - 1);  // the shell has taken the quotes
  return {.place = whole, .constant = Value(whole)};
}

/// The remedy for a name that is none of `known`.
std::string hintAmong(std::string_view name, std::vector<std::string_view> known, std::string_view ifNone) {
  constexpr size_t kMostListed = 12;
  if (known.empty()) return std::string(ifNone);
  std::string hint = suggestion(name, known);
  if (!hint.empty()) return hint;
  if (known.size() > kMostListed) known.resize(kMostListed), known.emplace_back("others");
  return "; expected " + alternatives(known);
}

template <class Test>
std::vector<std::string_view> parametersWhere(const Session& session, Test test) {
  std::vector<std::string_view> names;
  for (const auto& [key, declared] : session.parameters) {
    if (test(key)) names.emplace_back(declared.name);
  }
  return names;
}

/// --set speaks as the main macro does, wherever its PARAMETER stands.
Override overrideOf(Session& session, const Setting& setting) {
  const Context context = std::exchange(session.variables.context, {});
  const Value value = session.evaluator.valueOf(setting.value);
  session.variables.context = context;
  return {setting.name, value, 0, {}, setting.value.place};
}

Value overridden(const Session& session, const Value& fallback, const Override& given, const std::string& name) {
  Value value = given.value;
  if (value.kind != fallback.kind && value.isDefined() && fallback.isDefined()) {
    throw Error(given.place, "expected {} for {}, like its default, found {}", fallback.kindName(), name,
                value.kindName());
  }
  value.dimension = common(value.dimension, fallback.dimension, given.place);
  return session.variables.convert(value, given.units, session.variables.context.units);
}

void report(const Session& session, const std::string& name, const Value& value, std::string_view origin) {
  const NamedDatum datum = session.reportOf(name, value);
  std::vector<NamedDatum>& all = session.output->outcome.parameters;
  const bool isAgain = all.size() >= session.parameters.size();  // its subsystem was deleted, and is made anew
  if (isAgain) std::erase_if(all, [&](const NamedDatum& other) { return sameWord(other.name, name); });
  all.push_back(datum);
  session.output->log(fmt::format("Parameter {} = {}{}{}{}", name, show(datum.value), datum.units.empty() ? "" : " ",
                                  datum.units, origin));
}

}  // namespace

std::string parameterKey(std::string_view name) {
  std::string key = lowerCase(name);
  std::erase(key, ' ');
  for (size_t at = key.find("]["); at != std::string::npos; at = key.find("][")) key.replace(at, 2, ",");
  return key;
}

void addSetting(const std::string& setting, Program& program, ExpressionCompiler& expressions,
                std::string_view option) {
  const size_t equals = setting.find('=');
  if (equals == std::string::npos) throw Error("expected NAME=VALUE after --set, found \"{}\"", setting);
  std::string name = setting.substr(0, equals);
  std::erase(name, ' ');
  const Source& value = program.arguments.emplace_back(fmt::format("{} {}", option, name), setting.substr(equals + 1));
  const auto isSame = [&](const Setting& other) { return parameterKey(other.name) == parameterKey(name); };
  if (std::ranges::any_of(program.settings, isSame)) throw Error("{} gives {} twice; remove one", option, name);

  // The text tells only the last word; checkSettingsUsed judges the prefix.
  std::vector<std::string_view> known;
  Place declaredAt;
  bool isText = true;
  for (const Instruction& instruction : program.code) {
    if (instruction.kind != Instruction::Kind::Parameter) continue;
    known.emplace_back(program.symbols[instruction.nodes[0].symbol]);
    if (!sameWord(known.back(), lastWordOf(name))) continue;
    if (declaredAt.source == nullptr) declaredAt = instruction.place;
    isText &= instruction.nodes[1].op == Op::Constant && instruction.nodes[1].constant.kind == Value::Kind::Text;
  }
  if (declaredAt.source == nullptr) {
    throw Error("{}: the macro has no PARAMETER named {}{}", option, name,
                hintAmong(lastWordOf(name), known, "; it has none, so declare one with PARAMETER"));
  }
  program.settings.push_back({name, compileSetting(value, isText, expressions), declaredAt});
}

Value declareParameter(Session& session, const Instruction& instruction, std::span<Override> overrides) {
  const Node& target = instruction.nodes[0];
  const std::string name = session.spellAsWritten(session.variables.own(target.symbol), target.place),
                    key = parameterKey(name);
  DeclaredParameter& declared = session.parameters[key];
  if (!declared.name.empty() && (declared.subsystem == kNone || !session.model.sets[declared.subsystem].isDeleted)) {
    throw Error("the parameter {} is declared twice; {}", name,
                session.variables.context.isMerged() ? "give each merge a NAME of its own" : "remove one");
  }
  declared = {name, session.variables.context.subsystem};

  std::optional<Override> given;
  std::string_view origin;
  for (Override& candidate : overrides) {
    if (parameterKey(candidate.name) != key) continue;
    candidate.isUsed = true;
    if (!given) given = candidate, origin = " (from its merge)";
  }
  for (const Setting& setting : session.program.settings) {
    if (parameterKey(setting.name) == key) given = overrideOf(session, setting), origin = " (from --set)";
  }
  Value value = session.evaluator.valueOf(instruction.nodes[1]);
  if (given) value = overridden(session, value, *given, name);
  if (!session.isRehearsal()) report(session, name, value, origin);
  return value;
}

void checkOverridesUsed(const Session& session, std::span<const Override> overrides) {
  for (const Override& given : overrides) {
    if (given.isUsed) continue;
    const std::string prefix = parameterKey(given.name.substr(0, given.name.find_last_of('.') + 1));
    const auto known = parametersWhere(session, [&](const std::string& key) { return key.starts_with(prefix); });
    throw Error(given.key, "the merged file has declared no PARAMETER {}{}", given.name,
                hintAmong(given.name, known, "; declare it there, before any RUN"));
  }
}

void checkSettingsUsed(const Session& session) {
  for (const Setting& setting : session.program.settings) {
    const std::string wanted = parameterKey(setting.name);
    if (session.parameters.contains(wanted)) continue;
    const auto namesakes =
        parametersWhere(session, [&](const std::string& key) { return lastWordOf(key) == lastWordOf(wanted); });
    if (!namesakes.empty()) {
      throw Error(setting.declaredAt, "--set: the macro has no PARAMETER named {}{}", setting.name,
                  hintAmong(setting.name, namesakes, ""));
    }
    session.warn("--set", setting.declaredAt, "--set had no effect, as this was never reached; move it to the top");
  }
}

}  // namespace pawl

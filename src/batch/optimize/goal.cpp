#include "batch/optimize/goal.hpp"

#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "batch/optimize/constant.hpp"
#include "language/parameters.hpp"

namespace pawl {
namespace {

/// The axis of "force.y".
std::optional<int> axisOf(std::string_view name) {
  const std::string key = parameterKey(name);
  if (key.size() < 3 || key[key.size() - 2] != '.' || key.back() < 'x' || key.back() > 'z') return {};
  return key.back() - 'x';
}

/// A result of that name, or else a component of a vector.
std::optional<NamedDatum> find(std::span<const NamedDatum> results, std::string_view name) {
  const std::string key = parameterKey(name);
  const std::optional<int> axis = axisOf(name);
  for (const NamedDatum& result : results) {
    const std::string other = parameterKey(result.name);
    if (other == key) return result;
    const auto* vector = std::get_if<Vec3>(&result.value);
    if (vector != nullptr && axis && other == key.substr(0, key.size() - 2))
      return NamedDatum{std::string(name), (*vector)[*axis], result.units};
  }
  return {};
}

double numberOf(std::span<const NamedDatum> results, std::string_view name) {
  const std::optional<NamedDatum> found = find(results, name);
  return found && std::holds_alternative<double>(found->value) ? std::get<double>(found->value) : std::nan("");
}

[[noreturn]] void refuse(const std::string& name, std::vector<std::string_view> known) {
  constexpr size_t kMostListed = 12;
  std::string hint = suggestion(name, known);
  if (known.size() > kMostListed) known.resize(kMostListed), known.emplace_back("others");
  if (hint.empty())
    hint = known.empty() ? "; it has none, so add one with RESULT" : "; expected " + alternatives(known);
  throw Error("the macro has no RESULT named {}{}", name, hint);
}

/// So that a typo does not wait for the first cases. The text tells only one word of a full name.
void checkSpelling(const std::string& name, const Program& program) {
  std::vector<std::string_view> words;
  for (const Instruction& instruction : program.code) {
    if (instruction.kind != Instruction::Kind::Command || instruction.command.statement->name != "RESULT") continue;
    const Node* label = &instruction.command.positional.front();
    while (label->op == Op::Label || label->op == Op::Indexed) label = &label->operands.front();
    if (label->op == Op::Local) return;  // a procedure's argument may be any name
    words.emplace_back(program.symbols[label->symbol]);
  }
  const std::string key = '.' + parameterKey(name) + '.';
  const auto isPart = [&](std::string_view word) {
    const std::string start = '.' + lowerCase(word);
    return key.find(start + '.') != std::string::npos || key.find(start + '[') != std::string::npos;
  };
  if (std::ranges::none_of(words, isPart)) refuse(name, words);
}

}  // namespace

Goal::Goal(std::string objective, bool maximizes, std::span<const std::string> constraints, const Program& program)
    : objective_(std::move(objective)), sign_(maximizes ? -1 : 1) {
  for (const std::string& text : constraints) {
    const size_t relation = text.find_first_of("<>");
    if (relation == 0 || relation == std::string::npos)
      throw Error("--constrain: \"{}\" is no inequality; write 'RESULT<=VALUE' or 'RESULT>=VALUE', in quotes", text);
    std::string result = text.substr(0, relation);
    std::erase(result, ' ');
    const size_t value = relation + (text[relation + 1] == '=' ? 2 : 1);
    const Value limit = constantOf("--constrain " + result, text.substr(value), *program.units);
    constraints_.push_back(
        {text, result, program.units->label(limit.dimension), text[relation] == '<' ? 1.0 : -1.0, limit.number()});
  }
  for (const std::string& name : resultNames()) checkSpelling(name, program);
}

std::vector<std::string> Goal::resultNames() const {
  std::vector<std::string> names{objective_};
  for (const Constraint& constraint : constraints_) names.push_back(constraint.result);
  return names;
}

void Goal::checkAgainst(std::span<const Answer* const> answers) const {
  const auto example = std::ranges::find_if(answers, &Answer::isOk);
  if (example == answers.end()) return;
  const auto lookUp = [&](const std::string& name) {
    for (const Answer* answer : answers) {
      if (const std::optional<NamedDatum> found = find(answer->results, name)) return *found;
    }
    refuse(name, namesOf((*example)->results));
  };
  for (const std::string& name : resultNames()) {
    if (!std::holds_alternative<double>(lookUp(name).value))
      throw Error("the result {0} is a vector; name one component, as in {0}.x", name);
  }
  for (const Constraint& constraint : constraints_) {
    const std::string units = lookUp(constraint.result).units;
    if (units.empty() || constraint.units.empty() || units == constraint.units) continue;
    throw Error("--constrain {}: the result is in {}, and the limit in {}; give the limit a unit that fits",
                constraint.result, units, constraint.units);
  }
}

std::string Goal::faultOf(const Answer& answer) const {
  if (!answer.isOk()) return answer.reason.empty() ? std::string(answer.statusWord()) : answer.reason;
  for (const std::string& name : resultNames()) {
    if (!std::isfinite(numberOf(answer.results, name))) return fmt::format("it gave no finite result {}", name);
  }
  return "";
}

Score Goal::score(std::span<const NamedDatum> results) const {
  Score score{false, sign_ * numberOf(results, objective_)};
  for (const auto& [text, result, units, sign, limit] : constraints_) {
    const double scale = limit != 0 ? std::abs(limit) : 1;  // so that a stress does not drown a length
    score.excesses.push_back(sign * (numberOf(results, result) - limit) / scale);
  }
  return score;
}

std::string Goal::describeBreaches(std::span<const NamedDatum> results) const {
  std::string all;
  for (const auto& [text, result, units, sign, limit] : constraints_) {
    const double value = numberOf(results, result);
    if (sign * (value - limit) > 0) all += fmt::format("{}{} (it is {:.6g})", all.empty() ? "" : ", ", text, value);
  }
  return all;
}

}  // namespace pawl

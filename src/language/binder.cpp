#include "language/binder.hpp"

#include <algorithm>
#include <cmath>

#include "base/words.hpp"
#include "language/session.hpp"

namespace pawl {
namespace {

using Type = Parameter::Type;
using Kind = Value::Kind;

bool isOption(const Parameter& parameter) { return std::isupper(static_cast<unsigned char>(parameter.name[0])) != 0; }

/// Positional parameters have short names, so their help says what they are.
std::string subjectOf(const Parameter& parameter) {
  const std::string_view gloss = parameter.help.substr(0, parameter.help.find_first_of(".,;:"));
  return isOption(parameter) || parameter.name.size() > 2 ? std::string(parameter.name)
                                                          : fmt::format("{} ({})", parameter.name, lowerCase(gloss));
}

[[noreturn]] void refuse(const Parameter& parameter, const Node& node, std::string_view found,
                         const Statement* statement) {
  const bool isMiscounted = found.starts_with("a vector") || found.starts_with("a number");
  const bool isPositional = !isOption(parameter) && statement != nullptr;
  const std::string advice = !isMiscounted
                                 ? fmt::format("; see `pawl help {}`", isPositional ? statement->name : parameter.name)
                             : isPositional                   ? "; the form is " + statement->form()
                             : parameter.type == Type::Triple ? "; write it as (x, y, z)"
                                                              : "";
  throw Error(node.place, "for {}, expected {}, found {}{}", subjectOf(parameter), parameter.describe(), found, advice);
}

void checkNumbers(const Parameter& parameter, const Value& value, Kind kind, const Node& node,
                  const Statement* statement) {
  if (value.kind != kind) refuse(parameter, node, value.kindName(), statement);
  if (clash(value.dimension, parameter.dimension.implied(statement == nullptr)))
    refuse(parameter, node, describe(value.dimension), statement);
  if (parameter.dimension == dimension::kSpin && value.dimension == dimension::kFrequency) {
    throw Error(node.place, "Hz or 1/min could mean turns or radians here; write [rev/s], [rpm] or [rad/s]");
  }
  for (int axis = 0; axis < (value.isVector() ? 3 : 1); ++axis) {
    if (!parameter.range.holds(value.vector[axis]) && !std::isnan(value.vector[axis]))
      refuse(parameter, node, show(value.vector[axis]), statement);
  }
}

/// Its statement evaluates it, in its own way.
bool isLeftToStatement(const Parameter& parameter, const Node& node) {
  return parameter.type == Type::Function || parameter.type == Type::Target ||
         (parameter.isLive() && node.op != Op::Constant);
}

class Binder {
 public:
  Binder(const Command& command, Session* session, Arguments& bound)
      : statement_(*command.statement), nodes_(command.positional), session_(session), bound_(bound) {}

  Certainty certainty = Certainty::Known;

  void bindPositional() {
    const std::vector<Parameter>& parameters = statement_.positional;
    for (size_t k = 0; k < parameters.size(); ++k) {
      const Parameter& parameter = parameters[k];
      if (next_ == nodes_.size() && parameter.isOptional) return;
      const Node& node = take(parameter);
      Value value = fetch(node, parameter);
      if (parameter.type == Type::Triple && !value.isVector()) {
        const std::optional<bool> isSpread = value.kind != Kind::Unknown ? true : isSpreadByCount(parameter);
        if (!isSpread) return;
        if (*isSpread) value = spread(parameter, value, node);
      }
      bind(bound_.positional, parameter, value, node);
      if (k + 1 == parameters.size() && next_ < nodes_.size())
        k -= std::ranges::count(parameters, true, &Parameter::isRepeated);
    }
    if (next_ < nodes_.size()) {
      throw Error(nodes_[next_].place, "this argument is one too many; the form is {}", statement_.form());
    }
  }

  void bindOption(const Command::Option& option) {
    bind(bound_.options, *option.parameter, fetch(option.value, *option.parameter), option.value);
  }

 private:
  /// Its statement will be skipped.
  void checkPath(Place quoted, Place argument) const {
    const std::filesystem::path path = session_->program.inputs->locate(resolvePath(quoted.text(), *quoted.source));
    std::error_code problem;
    if (!std::filesystem::exists(path, problem)) readTextFile(path, argument);
  }

  const Node& take(const Parameter& parameter) {
    if (next_ < nodes_.size()) return nodes_[next_++];
    throw Error(bound_.place, "too few arguments: expected {} for {}; the form is {}", parameter.describe(),
                subjectOf(parameter), statement_.form());
  }

  Value fetch(const Node& node, const Parameter& parameter) {
    if (isLeftToStatement(parameter, node)) return Value(0);
    if (node.op == Op::Constant) return node.constant;
    if (session_ == nullptr) return node.op == Op::Vector ? Value(kUndefinedVector) : Value();
    const bool isWord =
        parameter.type == Type::NewItem || parameter.type == Type::Choice || parameter.type == Type::Label;
    return isWord ? fetchWord(*session_, node, parameter) : session_->evaluator.valueOf(node);
  }

  /// Whether a value of unknown kind must be the first of three numbers, if the count of arguments tells.
  std::optional<bool> isSpreadByCount(const Parameter& parameter) {
    certainty = Certainty::Unknown;
    const std::span rest(&parameter, &statement_.positional.back() + 1);
    const auto surplus = static_cast<ptrdiff_t>(nodes_.size() - next_ + 1) - std::ssize(rest);
    if (surplus <= 0) return false;
    if (surplus >= 2 * std::ranges::count(rest, Type::Triple, &Parameter::type) || surplus % 2 == 1) return true;
    return {};
  }

  Value spread(const Parameter& parameter, const Value& first, const Node& firstNode) {
    Value triple(Vec3{}, parameter.dimension);
    for (int axis = 0; axis < 3; ++axis) {
      const Node& node = axis == 0 ? firstNode : take(parameter);
      const Value part = axis == 0 ? first : fetch(node, parameter);
      if (part.kind != Kind::Unknown) checkNumbers(parameter, part, Kind::Number, node);
      triple.vector[axis] = part.isNumber() ? part.number() : kUndefined;
    }
    return triple;
  }

  void bind(std::vector<Argument>& list, const Parameter& parameter, const Value& value, const Node& node) {
    if (value.kind == Kind::Unknown) {
      certainty = Certainty::Unknown;
    } else if (!isLeftToStatement(parameter, node)) {
      if (!value.isDefined()) certainty = std::max(certainty, Certainty::NumbersUnknown);
      check(parameter, value, node);
    }
    list.push_back({&parameter, value, &node});
    if (session_ != nullptr && session_->variables.context.units != 0) convert(list.back());
  }

  /// Only the parameter's dimension counts, so that EXPECT and PRINT keep all their numbers in the file's units.
  void convert(Argument& argument) const {
    Value& value = argument.value;
    if (!value.isNumeric()) return;
    value.vector = value.vector * session_->toModelUnits(argument.parameter->dimension);
    if (std::isinf(value.vector.x + value.vector.y + value.vector.z)) {
      throw Error(argument.place(), "this is out of range in {}; check the units", session_->model.units.name);
    }
  }

  [[noreturn]] void refuse(const Parameter& parameter, const Node& node, std::string_view found) const {
    pawl::refuse(parameter, node, found, &statement_);
  }

  void check(const Parameter& parameter, const Value& value, const Node& node) const {
    switch (parameter.type) {
      case Type::Number:
      case Type::Flag: checkNumbers(parameter, value, Kind::Number, node); break;
      case Type::Whole:
        checkNumbers(parameter, value, Kind::Number, node);
        if (std::abs(value.number() - std::round(value.number())) > 1e-9) refuse(parameter, node, show(value.number()));
        break;
      case Type::Triple: checkNumbers(parameter, value, Kind::Vector, node); break;
      case Type::Live:
      case Type::Numeric:
        if (!value.isNumeric()) refuse(parameter, node, value.kindName());
        break;
      case Type::Path:
        if (value.kind != Kind::Text) refuse(parameter, node, value.kindName());
        if (session_ != nullptr && session_->doubt == Doubt::Names) checkPath(value.text, node.place);
        break;
      case Type::Item:
        if (value.kind != Kind::Item) refuse(parameter, node, value.kindName());
        if (session_ != nullptr)
          session_->checkItem(value, parameter.kinds, isOption(parameter) ? parameter.name : statement_.name,
                              node.place);
        break;
      default: break;
    }
  }

  void checkNumbers(const Parameter& parameter, const Value& value, Kind kind, const Node& node) const {
    pawl::checkNumbers(parameter, value, kind, node, &statement_);
  }

  const Statement& statement_;
  const std::vector<Node>& nodes_;
  Session* session_;
  Arguments& bound_;
  size_t next_ = 0;
};

}  // namespace

Value choiceOf(const Parameter& parameter, std::string_view word, Place place) {
  const auto found =
      std::ranges::find_if(parameter.choices, [&](std::string_view choice) { return sameWord(choice, word); });
  if (found != parameter.choices.end()) return Value(static_cast<double>(found - parameter.choices.begin()));
  throw Error(place, "expected {}, found {}{}", parameter.describe(), word, suggestion(word, parameter.choices));
}

Value fetchWord(Session& session, const Node& node, const Parameter& parameter) {
  if (node.op == Op::Constant || parameter.type == Type::Label) return session.evaluator.evaluate(node);
  const std::optional<Name> name = session.evaluator.nameOf(node);
  if (!name) return {};
  return parameter.type == Type::NewItem
             ? Value(*name)
             : choiceOf(parameter, session.program.symbols.spellLastPart(*name), node.place);
}

void checkLive(const Argument& argument, const Value& sample) {
  const Kind kind = argument.parameter->type == Type::Triple ? Kind::Vector : Kind::Number;
  if (sample.kind != Kind::Unknown) checkNumbers(*argument.parameter, sample, kind, *argument.node, nullptr);
}

Certainty bindArguments(const Command& command, Place place, Session* session, Arguments& bound) {
  bound.place = place;
  bound.positional.clear(), bound.options.clear();
  Binder binder(command, session, bound);
  binder.bindPositional();
  for (const Command::Option& option : command.options) binder.bindOption(option);
  if (bound.options.size() > 1) std::ranges::sort(bound.options, {}, &Argument::parameter);
  return binder.certainty;
}

}  // namespace pawl

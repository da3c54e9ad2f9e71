// As a probe, such a call has the function's number for its first operand.

#include "language/plugin_calls.hpp"

#include "base/words.hpp"
#include "language/session.hpp"
#include "plugin/plugins.hpp"

namespace pawl {
namespace {

constexpr std::string_view kRow = "(a plug-in's function)";

const PluginFunction& functionOf(const Session& session, const Node& probe) {
  return pluginFunctions(session.program)[static_cast<size_t>(probe.operands[0].constant.number())];
}

Value ask(Session& session, const Node& probe, std::span<const Value> given) {
  const PluginFunction& function = functionOf(session, probe);
  std::array<double, Formula::kMostOperands> numbers{};
  bool isDefined = true;
  for (size_t k = 1; k < given.size(); ++k) {
    isDefined &= session.evaluator.expect(given[k], Value::Kind::Number, probe.operands[k]) && given[k].isDefined();
    numbers[k - 1] = given[k].number();
  }
  const double value = isDefined ? function.routine->valueAt(numbers.data()) : kUndefined;
  if (!isDefined || std::isfinite(value) || session.evaluator.allowsUndefined) return Value(value);
  std::string shown;
  for (size_t k = 0; k < function.arguments; ++k) shown += fmt::format("{}{:.6g}", k > 0 ? ", " : "", numbers[k]);
  throw Error(probe.place, "the plug-in's {}({}) is not a finite number; keep the arguments in its range",
              function.name, shown);
}

Typed write(Lowering& lowering, const Node& probe) {
  const PluginFunction& function = functionOf(lowering.session, probe);
  std::vector<Term> terms;
  for (const Node& operand : std::span(probe.operands).subspan(1)) terms.push_back(lowering.numberIn(operand).terms[0]);
  lowering.builder.place = probe.place;
  const Term value = call(function.routine, terms);
  // A constant that is not finite is left to the formula, which can say where it came from.
  const bool isBad = value.isConstant() && !std::isfinite(value.number());
  return Typed::number(isBad ? lowering.builder.call(function.routine, terms) : value);
}

}  // namespace

std::span<const PluginFunction> pluginFunctions(const Program& program) {
  return program.plugins ? program.plugins->commons.functions : std::span<const PluginFunction>();
}

Probe pluginProbe() { return {.name = kRow, .timing = World::Timing::Live, .ask = ask, .form = write}; }

Node callOfPlugin(const Program& program, const PluginFunction& function, Node call) {
  const auto number = static_cast<double>(&function - pluginFunctions(program).data());
  call.op = Op::Probe, call.index = static_cast<uint32_t>(findByName(probes(), kRow) - probes().data());
  call.operands.insert(call.operands.begin(), {.place = call.place, .constant = Value(number)});
  return call;
}

}  // namespace pawl

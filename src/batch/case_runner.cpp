#include "batch/case_runner.hpp"

#include <algorithm>

#include "language/execution.hpp"

namespace pawl {

CaseRunner::CaseRunner(const MacroInput& input, bool isStrict)
    : input_(input),
      isStrict_(isStrict),
      program_(compileMacro(input)),
      ownSettings_(program_->settings.size()),
      ownArguments_(program_->arguments.size()) {}

void CaseRunner::forgetSettings() {
  program_->settings.resize(ownSettings_);
  while (program_->arguments.size() > ownArguments_) program_->arguments.pop_back();
}

const Node& CaseRunner::set(const std::string& name, const std::string& text, std::string_view option) {
  ExpressionCompiler expressions(*program_);
  addSetting(name + '=' + text, *program_, expressions, option);
  return program_->settings.back().value;
}

void CaseRunner::vary(const std::string& name, std::string_view option) {
  const auto isSame = [&](const Setting& other) { return parameterKey(other.name) == parameterKey(name); };
  forgetSettings();
  if (std::ranges::any_of(program_->settings, isSame))
    throw Error("{} is given by both --set and {}; remove one", name, option);
  setAll(Case(names_.size(), "0"));
  set(name, "0", option);
  names_.push_back(program_->settings.back().name);
}

bool CaseRunner::hasParameter(const std::string& name) {
  const std::string word = parameterKey(name.substr(name.rfind('.') + 1));
  return std::ranges::any_of(program_->code, [&](const Instruction& instruction) {
    return instruction.kind == Instruction::Kind::Parameter &&
           parameterKey(program_->symbols[instruction.nodes[0].symbol]) == word;
  });
}

std::optional<Value> CaseRunner::valueOf(const std::string& name, const std::string& text) {
  forgetSettings();
  std::optional<Value> value;
  ErrorList().attempt([&] {
    if (const Node& node = set(name, text); node.op == Op::Constant) value = node.constant;
  });
  if (!value) {
    MacroInput whole = input_;
    whole.settings.push_back(name + '=' + text);
    compileMacro(whole);
  }
  return value;
}

bool CaseRunner::takesText(const std::string& name) {
  return valueOf(name, "0").value_or(Value()).kind == Value::Kind::Text;
}

bool CaseRunner::setAll(const Case& values) {
  forgetSettings();
  bool areConstants = true;
  for (size_t k = 0; k < names_.size(); ++k) {
    try {
      areConstants &= set(names_[k], values[k]).op == Op::Constant;
    } catch (const Error&) {  // it may call one of the macro's functions
      program_->settings.push_back({names_[k], {.op = Op::Call}});
      areConstants = false;
    }
  }
  return areConstants;
}

MacroInput CaseRunner::inputFor(const Case& values) const {
  MacroInput input = input_;
  for (size_t k = 0; k < names_.size(); ++k) input.settings.push_back(names_[k] + '=' + values[k]);
  return input;
}

std::vector<NamedDatum> CaseRunner::describe(const Case& values, std::span<const NamedDatum> reported) {
  setAll(values);
  return describeSettings(values, reported);
}

std::vector<NamedDatum> CaseRunner::describeSettings(const Case& values, std::span<const NamedDatum> reported) const {
  std::vector<NamedDatum> described;
  for (size_t k = 0; k < names_.size(); ++k) {
    const std::string key = parameterKey(names_[k]);
    const auto found = std::ranges::find(reported, key, [](const NamedDatum& one) { return parameterKey(one.name); });
    NamedDatum& datum = described.emplace_back(found != reported.end() ? *found : NamedDatum{{}, values[k], {}});
    datum.name = names_[k];
    const Node& node = program_->settings[ownSettings_ + k].value;
    if (node.op != Op::Constant) continue;
    if (node.constant.isNumber()) datum.value = node.constant.number();
    if (node.constant.isVector()) datum.value = node.constant.vector;
    if (node.constant.kind == Value::Kind::Text) datum.value = std::string(node.constant.text.text());
  }
  return described;
}

Answer CaseRunner::run(const Case& values, int threads, const CheckpointPlan& plan, bool resumes) {
  return carryOut(values, threads, [&](Execution& execution) {
    if (!plan.file.empty()) execution.saveAs(plan);
    return execution.run(resumes ? plan.file : "", isStrict_);
  });
}

Answer CaseRunner::rehearse(const Case& values) {
  return carryOut(values, 1, [&](Execution& execution) {
    execution.build();
    return verdictOn(*execution.session.output, isStrict_);
  });
}

Answer CaseRunner::carryOut(const Case& values, int threads, const std::function<Status(Execution&)>& work) {
  printed_.str({}), report_.str({});
  Output output({printed_, report_, true}, nullptr);
  const Status status = reporting(output, [&] {
    const std::unique_ptr<Program> anew = setAll(values) ? nullptr : compileMacro(inputFor(values));
    const Program& program = anew ? *anew : *program_;
    output.outcome.unitSystem = program.units->name, output.outcome.timeUnit = program.units->time;
    Execution execution(program, output, threads);
    return work(execution);
  });
  std::vector<NamedDatum> parameters = describeSettings(values, output.outcome.parameters);
  Answer answer = answerOf(status, std::move(output.outcome), printed_.str(), report_.str());
  answer.parameters = std::move(parameters);
  return answer;
}

}  // namespace pawl

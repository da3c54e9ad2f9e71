#pragma once

#include <memory>
#include <span>
#include <sstream>
#include <string>
#include <vector>

#include "batch/answer.hpp"
#include "language/macro.hpp"
#include "results/checkpoints.hpp"

namespace pawl {

class Execution;

/// The value of each varied parameter, as --set would take it. A double that fmt has written keeps its bits.
using Case = std::vector<std::string>;

/// A macro that is compiled once and run for many cases, in memory. Each gives the same bits as `pawl run --set`.
class CaseRunner {
 public:
  /// Throws if the macro does not compile.
  CaseRunner(const MacroInput& input, bool isStrict);

  /// Adds a parameter to those that a case gives. Throws if the macro has none of that name, or it is given already.
  void vary(const std::string& name, std::string_view option = "--vary");
  const std::vector<std::string>& names() const { return names_; }
  const Program& program() const { return *program_; }

  bool hasParameter(const std::string& name);
  /// What `text` means for that parameter, in the macro's units; nothing if only a run can tell. A string's text is
  /// not kept. Throws if it is no value at all.
  std::optional<Value> valueOf(const std::string& name, const std::string& text);
  bool takesText(const std::string& name);

  /// These two report every failure in the answer. They belong in a worker, as a case may crash or start threads.
  /// With a file in `plan` it writes checkpoints there, and if it `resumes` it starts from that.
  Answer run(const Case& values, int threads, const CheckpointPlan& plan = {}, bool resumes = false);
  /// Only builds the model and rehearses the rest, which also notes the files that it reads.
  Answer rehearse(const Case& values);

  /// For Answer::parameters. Those that are no constants are looked up in `reported`.
  std::vector<NamedDatum> describe(const Case& values, std::span<const NamedDatum> reported = {});
  /// The macro with a case's values among its settings.
  MacroInput inputFor(const Case& values) const;

 private:
  void forgetSettings();
  const Node& set(const std::string& name, const std::string& text, std::string_view option = "--vary");
  /// False if one is no constant, and so needs the compiler's knowledge of the whole macro.
  bool setAll(const Case& values);
  std::vector<NamedDatum> describeSettings(const Case& values, std::span<const NamedDatum> reported) const;
  Answer carryOut(const Case& values, int threads, const std::function<Status(Execution&)>& work);

  MacroInput input_;
  bool isStrict_;
  std::unique_ptr<Program> program_;
  size_t ownSettings_, ownArguments_;  // the program's, before those of a case
  std::vector<std::string> names_;
  std::ostringstream printed_, report_;
};

}  // namespace pawl

#include "language/macro.hpp"

#include <algorithm>
#include <ostream>

#include "language/execution.hpp"
#include "language/geometry_list.hpp"
#include "language/live/batches.hpp"
#include "language/plugin_runs.hpp"
#include "language/statements/families.hpp"
#include "results/kept_command.hpp"
#include "results/summary_file.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

void introduce(const Program& program, Output& output) {
  Outcome& outcome = output.outcome;
  for (const Source& file : program.files) outcome.sources.push_back(&file);
  outcome.unitSystem = program.units->name;
  outcome.timeUnit = program.units->time;
  output.log(
      fmt::format("pawl {}, with {} kernels\nMacro: {}", PAWL_VERSION, bestKernels().name, program.files[0].name()));
  output.log(describePlugins(program) + describeUnits(*program.units));
  for (const std::string& remark : program.remarks) output.log(remark);
}

void sumUp(const Session& session, Output& output, Status status, const OutputFolder& folder) {
  Outcome& outcome = output.outcome;
  outcome.status = status, outcome.time = session.state.time, outcome.cycles = session.state.cycles;
  const auto held = std::ranges::count_if(outcome.expectations, &Expectation::passed);
  const std::string verdict = fmt::format(
      "{}: time {} after {} cycles{}{}", outcome.statusWord(), session.model.units.show(outcome.time, dimension::kTime),
      outcome.cycles,
      outcome.expectations.empty() ? ""
                                   : fmt::format(", {} of {} expectations held", held, outcome.expectations.size()),
      outcome.warnings == 0 ? "" : fmt::format(", {} warning{}", outcome.warnings, outcome.warnings == 1 ? "" : "s"));
  output.log(fmt::format("\nStatus {}\nState fingerprint {:016x}", verdict, fingerprint(session.state)));
  output.log(session.ledger.describe(session.model, output.secondsSinceStart(), output.writingSeconds()));
  output.finish(status);
  if (output.console().isQuiet) return;
  output.console().err << fmt::format("{} ({:.3g} s); results are in {}\n", verdict, output.secondsSinceStart(),
                                      folder.path().string());
}

/// How the run in a folder ended, if there is nothing left to do.
std::optional<Status> finishedStatus(const OutputFolder& folder, const Console& console) {
  const std::optional<Status> status = statusIn(folder.path() / kSummaryFile);
  if (status != Status::Done && status != Status::ExpectationFailed) return {};
  if (!console.isQuiet) console.err << fmt::format("the run in {} has finished already\n", folder.path().string());
  return status;
}

/// For a run that another command makes, so that `pawl resume` works on its folder too.
std::vector<std::string> wordsOfRun(const MacroOptions& options) {
  std::vector<std::string> words{"run", options.input.file};
  for (const std::string& setting : options.input.settings) words.insert(words.end(), {"--set", setting});
  for (const fs::path& file : options.input.controls) words.insert(words.end(), {"--control", file.string()});
  for (const fs::path& file : options.input.plugins) words.insert(words.end(), {"--plugin", file.string()});
  if (options.input.until) words.insert(words.end(), {"--until", *options.input.until});
  if (options.isStrict) words.emplace_back("--strict");
  return words;
}

/// Of a run that is resumed in its own folder. Empty if it was killed before its first.
fs::path lastCheckpoint(const OutputFolder& folder) {
  const fs::path file = folder.path() / kCheckpointFile;
  return whileWriting(file, [&] { return fs::exists(file) ? file : fs::path(); });
}

/// Readies the folder for the run's first output.
void furnish(OutputFolder& folder, const MacroOptions& options, const Program& program, const Output& output,
             bool startsAfresh) {
  if (!hasKeptCommand(folder.path())) {
    keepCommand(folder.path(), options.words.empty() ? wordsOfRun(options) : options.words, *program.inputs,
                output.outcome.sources);
  }
  if (options.resumes) folder.remove(kSummaryFile);
  if (options.resumes && startsAfresh) folder.remove(kEventFile), folder.remove(kContactFile);
}

}  // namespace

Status runMacro(const MacroOptions& options, Console console) {
  Output early(console, nullptr);
  return reporting(early, [&] {
    const std::unique_ptr<Program> program = compileMacro(options.input);
    OutputFolder folder(options.folder, options.overwrites, options.resumes);
    options.resumes ? folder.reenter() : refuseInputsWithin(folder.path(), *program->inputs);
    if (const auto status = options.resumes ? finishedStatus(folder, console) : std::nullopt) return *status;
    const fs::path checkpoint = options.resumes ? lastCheckpoint(folder) : options.startFrom;

    Output output(console, &folder);
    introduce(*program, output);
    output.furnish = [&] { furnish(folder, options, *program, output, checkpoint.empty()); };
    Execution execution(*program, output, options.threads);
    execution.saveAs({folder.path() / kCheckpointFile, options.checkpointEvery, options.keptCheckpoints});

    const Status status = reporting(output, [&] { return execution.run(checkpoint, options.isStrict); });
    if (status == Status::SimulationFailed || status == Status::Stopped) output.open();
    if (output.isOpen()) sumUp(execution.session, output, status, folder);
    if (status <= Status::ExpectationFailed) folder.remove(kCheckpointFile);
    return status;
  });
}

Status checkMacro(const MacroOptions& options, Console console) {
  Output output(console, nullptr);
  return reporting(output, [&] {
    const std::unique_ptr<Program> program = compileMacro(options.input);
    Session session(*program, Workspace(*program), &output, options.threads);
    Interpreter interpreter(session);
    const Arguments* run = interpreter.runToFirstAnalysis();
    console.out << describePlugins(*program) << describeUnits(*program->units) << describeModel(session.model)
                << describeMasses({session.model, session.state});
    for (const std::string& name : options.listed) console.out << listGeometry(session, name);
    checkNamePatterns(session);
    addForerunners(session);

    const auto plan = [&](RunOrder order, Place place) {
      startPlugins(session, true);
      order.extension = pluginExtension(session);
      Instruments none;
      Recorder recorder(session.model, session.state, output, none, nullptr, place, 0, order.duration, order.duration);
      for (const RunPlan& one : checkRun(session.model, session.state, order, recorder))
        console.out << describePlan(session.model, one);
    };
    if (run != nullptr) {
      interpreter.placingErrors([&] { plan(runOrderOf(session, *run), run->place); });
    } else {
      console.out << "The macro has no RUN. For one of a second:\n";
      plan(
          {.duration = program->units->fromSi(1, dimension::kTime), .threads = options.threads, .method = Method::Auto},
          {});
    }
    return verdictOn(output, options.isStrict);
  });
}

}  // namespace pawl

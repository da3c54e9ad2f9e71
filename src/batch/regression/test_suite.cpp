#include "batch/regression/test_suite.hpp"

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <ostream>
#include <set>

#include "batch/bytes.hpp"
#include "batch/case_runner.hpp"
#include "batch/regression/junit.hpp"
#include "batch/regression/macro_finder.hpp"
#include "batch/regression/stored_run.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;
using Kind = TestVerdict::Kind;

/// A temporary folder, for results that nobody has asked to keep.
class Scratch {
 public:
  Scratch() {
    std::error_code isUnusable;
    std::string name = fs::temp_directory_path(isUnusable) / "pawl-test-XXXXXX";
    if (isUnusable || mkdtemp(name.data()) == nullptr)
      throw Error("cannot make a temporary folder; set TMPDIR to one that can be written to, or give --out");
    path = name;
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

/// What a worker sends back.
struct Attempt {
  Status status = Status::Done;
  std::string answer;
  std::vector<std::string> settings;  // those of --set that the macro takes
};

void forEachField(auto& attempt, auto& visit) { visit(attempt.status, attempt.answer, attempt.settings); }

std::vector<std::string> settingsFor(MacroInput input) {
  std::vector<std::string> settings = std::exchange(input.settings, {});
  if (settings.empty()) return {};
  ErrorList().attempt([&] {  // the run will report what does not compile
    CaseRunner macro(input, false);
    std::erase_if(settings, [&](std::string name) {
      std::erase(name, ' ');
      return !macro.hasParameter(name.substr(0, name.find('=')));
    });
  });
  return settings;
}

Attempt attempt(MacroOptions options, const FoundMacro& macro) {
  options.input.file = macro.file, options.folder /= macro.folder;
  options.input.settings = settingsFor(options.input);
  options.words = {};
  std::ostringstream printed, report;
  const Status status = runMacro(options, {printed, report, true});
  Answer answer = answerOf(status, {}, printed.str(), report.str());
  if (status == Status::Done) answer.expectations = countExpectations(options.folder);
  return {status, packAnswer(answer), options.input.settings};
}

TestVerdict verdictOn(const fs::path& file, const Answer& answer, double seconds) {
  const Kind kind = answer.isOk()                                          ? Kind::Passed
                    : answer.verdict == Answer::Verdict::ExpectationFailed ? Kind::Failed
                                                                           : Kind::Broken;
  TestVerdict verdict{file.string(), kind, answer.reason, answer.printed, answer.report, seconds};
  if (kind == Kind::Passed && answer.expectations == 0) {
    verdict.kind = Kind::Failed;
    verdict.reason = "the macro ran no EXPECT, so it tests nothing; add one, or leave the file out with --exclude";
    verdict.errors += diagnostic({}, "error", verdict.reason);
  }
  return verdict;
}

void show(const TestVerdict& verdict, Console console) {
  const bool hasPassed = verdict.kind == Kind::Passed;
  if (hasPassed && console.isQuiet) return;
  console.out << fmt::format("{}  {} ({:.2f} s)\n", hasPassed ? "ok  " : "FAIL", verdict.file, verdict.seconds)
              << (hasPassed ? "" : verdict.printed) << std::flush;
  console.err << verdict.errors << std::flush;
}

void writeJunit(const fs::path& file, std::span<const TestVerdict> verdicts, double seconds) {
  if (file.empty()) return;
  try {
    if (file.has_parent_path()) fs::create_directories(file.parent_path());
    writeFile(file, junitOf(verdicts, seconds));
  } catch (const std::system_error& problem) {
    throw Error("cannot write \"{}\": {}; choose another --junit", file.string(), problem.code().message());
  }
}

/// Fills in the verdicts until all are there or a stop is asked for. Returns the settings that no macro has taken.
std::set<std::string> runAll(const TestOptions& options, std::span<const FoundMacro> macros,
                             std::span<TestVerdict> verdicts, Console console) {
  MacroOptions each = options.macro;
  std::optional<Scratch> scratch;
  if (each.folder.empty()) each.folder = scratch.emplace().path;
  const int workers = std::min(options.jobs.value_or(each.threads), static_cast<int>(macros.size()));
  each.threads = std::max(1, each.threads / workers);
  std::set<std::string> unused(each.input.settings.begin(), each.input.settings.end());

  Pool pool({.workers = workers, .mostSeconds = options.timeout, .isolatesJobs = true},
            [&](uint64_t id, std::string_view) { return pack(attempt(each, macros[id])); });
  uint64_t given = 0;
  const auto next = [&] { return given < macros.size() ? std::optional(Job{given++}) : std::nullopt; };
  pool.run(next, [&](Reply reply) {
    const Attempt done = reply.kind == Reply::Kind::Answered
                             ? unpack<Attempt>(reply.bytes)
                             : Attempt{Status::SimulationFailed, packAnswer(answerOf(reply)), each.input.settings};
    if (done.status == Status::Stopped) return;
    for (const std::string& setting : done.settings) unused.erase(setting);
    show(verdicts[reply.id] = verdictOn(macros[reply.id].file, unpackAnswer(done.answer), reply.seconds), console);
    std::error_code ignored;
    if (scratch) fs::remove_all(scratch->path / macros[reply.id].folder, ignored);
  });
  return unused;
}

}  // namespace

Status runTests(const TestOptions& options, Console console) {
  const auto start = std::chrono::steady_clock::now();
  const std::vector<FoundMacro> macros = findMacros(options.paths, options.excluded);
  std::vector<TestVerdict> verdicts;
  verdicts.reserve(macros.size());
  for (const FoundMacro& macro : macros)
    verdicts.push_back({macro.file.string(), Kind::NotRun, "the tests were stopped"});
  writeJunit(options.junit, verdicts, 0);  // a bad path shows now, and a kill leaves no earlier report to be believed

  const std::set<std::string> unused = runAll(options, macros, verdicts, console);
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  writeJunit(options.junit, verdicts, seconds);

  const auto passed = std::ranges::count(verdicts, Kind::Passed, &TestVerdict::kind);
  const auto notRun = std::ranges::count(verdicts, Kind::NotRun, &TestVerdict::kind);
  const bool holds = passed == std::ssize(verdicts);
  if (!holds || !console.isQuiet)
    console.out << fmt::format("{} of {} passed ({:.3g} s)\n", passed, verdicts.size(), seconds) << std::flush;
  if (notRun > 0) throw Error(Status::Stopped, "stopped with {} not run; run the tests again", notRun);
  if (!unused.empty()) throw Error("--set {}: none of the macros has this PARAMETER; check its name", *unused.begin());
  return holds ? Status::Done : Status::ExpectationFailed;
}

}  // namespace pawl

// Every sample gives the same bits on 1 and 3 threads, after a stop and a resume, and with recording off.

#include <doctest/doctest.h>

#include <chrono>
#include <nlohmann/json.hpp>
#include <regex>
#include <sstream>

#include "support/sandbox.hpp"

namespace pawl::test {
namespace {

namespace fs = std::filesystem;

/// What must not change: the whole final state, and every result.
std::string outcomeOf(const Sandbox& sandbox, const std::string& folder) {
  const std::string log = sandbox.read(folder + "/run.log");
  const size_t at = log.rfind("State fingerprint");
  return log.substr(at, log.find('\n', at) - at) + sandbox.summary(folder)["results"].dump() +
         sandbox.read(folder + "/events.csv");
}

void runInto(const Sandbox& sandbox, const std::string& folder, MacroOptions options) {
  std::ostringstream out, err;
  options.folder = sandbox.path(folder);
  const Status status = runMacro(options, {out, err, true});
  REQUIRE_MESSAGE(status == Status::Done, err.str());
}

MacroOptions optionsFor(const fs::path& sample, int threads) {
  MacroOptions options{.input = {sample}, .threads = threads};
  if (sample.stem() == "pour") options.input.settings = {"count=2000"};
  return options;
}

void checkSample(const fs::path& sample) {
  const Sandbox sandbox;
  const auto began = std::chrono::steady_clock::now();
  runInto(sandbox, "one", optionsFor(sample, 1));
  const double took = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  const std::string expected = outcomeOf(sandbox, "one");

  // The time only spaces the checkpoints. If none fell due, they come closer.
  MacroOptions saving = optionsFor(sample, 3);
  saving.keptCheckpoints = 100, saving.overwrites = true;
  for (double every = took / 4; !sandbox.has("three/checkpoints"); every /= 8) {
    REQUIRE(every > 1e-9);
    saving.checkpointEvery = every;
    *saving.input.files = {};
    runInto(sandbox, "three", saving);
  }
  CHECK(outcomeOf(sandbox, "three") == expected);

  const auto count = std::distance(fs::directory_iterator(sandbox.path("three/checkpoints")), {});
  MacroOptions resuming = optionsFor(sample, 2);
  resuming.startFrom = sandbox.path(fmt::format("three/checkpoints/{}.h5", (count + 1) / 2));
  runInto(sandbox, "resumed", resuming);
  CHECK(outcomeOf(sandbox, "resumed") == expected);
  CHECK(sandbox.read("resumed/results.h5") == sandbox.read("one/results.h5"));

  // A copy stands in for the macro, so that the files which it names are still found beside it.
  MacroOptions blind = optionsFor(sample, 1);
  sandbox.write("blind.macro", std::regex_replace(readTextFile(sample), std::regex(R"(\bRECORD \(.*)"), ""));
  blind.input.files->copies[sample.string()] = sandbox.path("blind.macro");
  runInto(sandbox, "blind", blind);
  CHECK(outcomeOf(sandbox, "blind") == expected);
}

TEST_CASE("every sample keeps its bits") {
  int count = 0;
  for (const fs::path& sample : fs::directory_iterator(PAWL_SAMPLES)) {
    if (sample.extension() != ".macro") continue;
    INFO(sample.string());
    checkSample(sample);
    ++count;
  }
  CHECK(count > 3);
}

}  // namespace
}  // namespace pawl::test

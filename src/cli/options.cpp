// What several subcommands share.

#include <unistd.h>

#include <algorithm>
#include <iostream>

#include "base/team.hpp"
#include "batch/cluster/continuation.hpp"
#include "batch/cluster/surroundings.hpp"
#include "cli/commands.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

void addThreads(CLI::App& command, MacroOptions& options) {
  if (command.get_option_no_throw("--threads") != nullptr) return;
  static const int cpus = grantedCpus(defaultThreads());
  options.threads = cpus;
  command
      .add_option_function<int>(
          "--threads", [&](int count) { options.threads = std::min(count, availableCores()); },
          "The most threads to use; by default one for each CPU that pawl was given")
      ->type_name("N")
      ->check(CLI::Range(1, 1 << 20).description(""));
}

}  // namespace

void addMacroOptions(CLI::App& command, MacroOptions& options) {
  command.add_option("--set", options.input.settings, "Override a PARAMETER; the value may carry a unit")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--until", options.input.until, "Run a macro that has no RUN for this long")->type_name("TIME");
  command.add_option("--control", options.input.controls, "Add the control systems of this file before the first RUN")
      ->type_name("FILE")
      ->allow_extra_args(false);
  command
      .add_option("--plugin", options.input.plugins, "Load a plug-in: a shared library that adds functions or forces")
      ->type_name("LIB")
      ->allow_extra_args(false);
  addThreads(command, options);
  command.add_flag("--strict", options.isStrict, "Fail on warnings");
}

void addSittingOptions(CLI::App& command, MacroOptions& options) {
  const CLI::Validator seconds = CLI::Range(0.0, 1e9).description("");
  addThreads(command, options);
  command.add_option("--max-wall", options.mostSeconds, "Stop and save after this much wall time")
      ->type_name("SECONDS")
      ->check(seconds);
  command.add_option("--checkpoint-every", options.checkpointEvery, "The wall time between checkpoints; by default 60")
      ->type_name("SECONDS")
      ->check(seconds);
  command.add_flag("--quiet", options.isQuiet, "Show no progress");
}

void addRunOptions(CLI::App& command, MacroOptions& options) {
  command.add_option("macro", options.input.file, "The macro")->type_name("FILE")->required();
  addMacroOptions(command, options);
  command.add_option("--out", options.folder, "The folder for the results; by default NAME.out")->type_name("DIR");
  command.add_flag("--overwrite", options.overwrites, "Replace earlier results instead of moving them aside");
  addSittingOptions(command, options);
}

void Call::complete(MacroOptions& options) {
  options.words = words;
  if (options.folder.empty()) options.folder = options.input.file.stem() += ".out";
  if (amend) amend(options);
  if (options.mostSeconds) stopAfter(*options.mostSeconds);
  continueIfRequeued(options);
  jobLimit = JobTimeLimit::watch(options.folder, std::cerr);
}

Console consoleFor(const MacroOptions& options) {
  return {std::cout, std::cerr, options.isQuiet, isatty(STDERR_FILENO) != 0};
}

}  // namespace pawl

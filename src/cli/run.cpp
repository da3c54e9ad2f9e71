#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <memory>

#include "base/team.hpp"
#include "cli/commands.hpp"

namespace pawl {

void addMacroOptions(CLI::App& command, MacroOptions& options) {
  options.threads = defaultThreads();
  command.add_option("macro", options.input.file, "The macro")->type_name("FILE")->required();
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
  command
      .add_option_function<int>(
          "--threads", [&](int count) { options.threads = std::min(count, availableCores()); },
          "The most threads to use; by default one for each core")
      ->type_name("N")
      ->check(CLI::Range(1, 1 << 20).description(""));
  command.add_flag("--strict", options.isStrict, "Fail on warnings");
}

void addRunCommand(CLI::App& program, Status& status) {
  CLI::App& command = *program.add_subcommand("run", "Run a macro, and write its results to a folder");
  const auto options = std::make_shared<MacroOptions>();
  addMacroOptions(command, *options);
  command.add_option("--out", options->folder, "The folder for the results; by default NAME.out")->type_name("DIR");
  command.add_flag("--overwrite", options->overwrites, "Replace earlier results instead of moving them aside");
  const CLI::Option* quiet = command.add_flag("--quiet")->description("Show no progress");
  command.callback([options, quiet, &status] {
    status = runMacro(*options, {std::cout, std::cerr, quiet->count() > 0, isatty(STDERR_FILENO) != 0});
  });
}

}  // namespace pawl

#include <memory>

#include "batch/regression/test_suite.hpp"
#include "cli/batch_options.hpp"
#include "cli/commands.hpp"
#include "results/stop_request.hpp"

namespace pawl {

void addTestCommand(CLI::App& program, Call& call) {
  CLI::App& command = *program.add_subcommand("test", "Run many macros, and report those whose EXPECTs fail");
  const auto options = std::make_shared<TestOptions>();
  command.add_option("paths", options->paths, "Macros, or folders to search for them")->type_name("PATH")->required();
  command.add_option("--junit", options->junit, "Write a report in JUnit's XML")->type_name("FILE");
  command.add_option("--exclude", options->excluded, "Leave out the files and folders that match")
      ->type_name("PATTERN")
      ->allow_extra_args(false);
  addPoolOptions(command, options->jobs, options->timeout);
  addMacroOptions(command, options->macro);
  command.add_option("--out", options->macro.folder, "Keep each macro's results under this folder")->type_name("DIR");
  command.add_flag("--overwrite", options->macro.overwrites, "Replace earlier results instead of moving them aside");
  addSittingOptions(command, options->macro);
  command.callback([options, &call] {
    if (const auto seconds = std::exchange(options->macro.mostSeconds, {})) stopAfter(*seconds);
    call.status = runTests(*options, consoleFor(options->macro));
  });
}

}  // namespace pawl

#include <memory>

#include "cli/commands.hpp"

namespace pawl {

void addRunCommand(CLI::App& program, Call& call) {
  CLI::App& command = *program.add_subcommand("run", "Run a macro, and write its results to a folder");
  const auto options = std::make_shared<MacroOptions>();
  addRunOptions(command, *options);
  command.add_option("--keep-checkpoints", options->keptCheckpoints, "Keep the last N in checkpoints/, to start from")
      ->type_name("N");
  command.callback([options, &call] {
    call.complete(*options);
    call.status = runMacro(*options, consoleFor(*options));
  });
}

}  // namespace pawl

#include <iostream>
#include <memory>

#include "cli/commands.hpp"

namespace pawl {

void addCheckCommand(CLI::App& program, Status& status) {
  CLI::App& command =
      *program.add_subcommand("check", "Build the model up to its first RUN, report on it, and check the rest");
  const auto options = std::make_shared<MacroOptions>();
  addMacroOptions(command, *options);
  command.callback([options, &status] { status = checkMacro(*options, {std::cout, std::cerr}); });
}

}  // namespace pawl

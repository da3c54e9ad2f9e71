#include <iostream>
#include <memory>

#include "cli/commands.hpp"

namespace pawl {

void addCheckCommand(CLI::App& program, Call& call) {
  CLI::App& command =
      *program.add_subcommand("check", "Build the model up to its first RUN, report on it, and check the rest");
  const auto options = std::make_shared<MacroOptions>();
  command.add_option("macro", options->input.file, "The macro")->type_name("FILE")->required();
  command.add_option("--geometry", options->listed, "List the pose, mass properties and outlines of a body or a group")
      ->type_name("NAME")
      ->allow_extra_args(false);
  addMacroOptions(command, *options);
  command.callback([options, &call] { call.status = checkMacro(*options, {std::cout, std::cerr}); });
}

}  // namespace pawl

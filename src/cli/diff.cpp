#include "batch/regression/diff.hpp"

#include <iostream>
#include <memory>

#include "cli/batch_options.hpp"
#include "cli/commands.hpp"

namespace pawl {

void addDiffCommand(CLI::App& program, Call& call) {
  struct Options {
    std::filesystem::path left, right;
    Tolerance tolerance;
  };
  CLI::App& command = *program.add_subcommand("diff", "Compare the series and results of two runs or two sweeps");
  const auto options = std::make_shared<Options>();
  command.add_option("left", options->left, "The results of one")->type_name("DIR")->required();
  command.add_option("right", options->right, "Those of the other")->type_name("DIR")->required();
  command.add_option("--rtol", options->tolerance.relative, "Allow this share of each series' peak; by default 0")
      ->type_name("X")
      ->check(numberFrom(0, 1e300));
  command.add_option("--atol", options->tolerance.absolute, "And this much more; by default 0")
      ->type_name("X")
      ->check(numberFrom(0, 1e300));
  command.callback(
      [options, &call] { call.status = diff(options->left, options->right, options->tolerance, std::cout); });
}

}  // namespace pawl

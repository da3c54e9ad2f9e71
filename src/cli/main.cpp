#include <csignal>
#include <exception>
#include <iostream>

#include "cli/commands.hpp"

namespace {

int run(int argc, char** argv) {
  using namespace pawl;
  CLI::App program("A simulator of machines and particles.", "pawl");
  program.set_version_flag("--version", "pawl " PAWL_VERSION);
  program.require_subcommand(0, 1);
  Status status = Status::Done;
  for (const auto add : {addRunCommand, addCheckCommand, addHelpCommand}) add(program, status);
  try {
    program.parse(argc, argv);
  } catch (const CLI::Success& request) {
    return program.exit(request);
  } catch (const CLI::ParseError& problem) {
    throw Error("{}; `pawl --help` and `pawl run --help` list what there is", problem.what());
  }
  if (program.get_subcommands().empty()) {
    std::cerr << program.help();
    status = Status::BadInput;
  }
  return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) {
  // A closed pipe or a limit on file size must not kill a run before it has saved what it can.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  try {
    return run(argc, argv);
  } catch (const pawl::Error& error) {
    std::cerr << error.what();
    return static_cast<int>(error.status());
  } catch (const std::exception& fault) {
    std::cerr << "pawl: internal error: " << fault.what() << '\n';
    return static_cast<int>(pawl::Status::SimulationFailed);
  }
}

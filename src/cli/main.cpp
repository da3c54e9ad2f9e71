#include <algorithm>
#include <array>
#include <csignal>
#include <exception>
#include <iostream>

#include "cli/commands.hpp"

namespace pawl {
namespace {

/// Setting up all of them takes a tenth of the time of a small run, so only the one that is named is, if there is one.
void addCommands(CLI::App& program, Call& call) {
  struct Command {
    std::string_view name;
    void (*add)(CLI::App&, Call&);
  };
  constexpr auto kCommands = std::to_array<Command>({{"run", addRunCommand},
                                                     {"check", addCheckCommand},
                                                     {"sweep", addSweepCommand},
                                                     {"optimize", addOptimizeCommand},
                                                     {"test", addTestCommand},
                                                     {"diff", addDiffCommand},
                                                     {"resume", addResumeCommand},
                                                     {"help", addHelpCommand}});
  const auto* named = std::ranges::find(kCommands, call.words.empty() ? "" : call.words[0], &Command::name);
  for (const Command& command : kCommands) {
    if (named == kCommands.end() || named == &command) command.add(program, call);
  }
}

}  // namespace

Status carryOut(Call call) {
  CLI::App program("A simulator of machines and particles.", "pawl");
  program.set_version_flag("--version", "pawl " PAWL_VERSION);
  program.require_subcommand(0, 1);
  addCommands(program, call);
  try {
    program.parse(std::vector(std::make_reverse_iterator(endOfOwnWords(call.words)), call.words.crend()));
  } catch (const CLI::Success& request) {
    return static_cast<Status>(program.exit(request));
  } catch (const CLI::ParseError& problem) {
    if (std::ranges::count(call.words, "--slurm") > 0)
      throw Error("{}; arguments for sbatch follow a `--`, and `pawl sweep --help` lists the rest", problem.what());
    throw Error("{}; `pawl --help` and `pawl run --help` list what there is", problem.what());
  } catch (const Error& error) {
    if (error.status() != Status::Stopped) throw;
    std::cerr << error.what();
    call.status = Status::Stopped;
  }
  if (call.status == Status::Stopped && call.jobLimit && call.jobLimit->isReached()) {
    std::cout.flush();
    call.jobLimit->requeue(std::cerr);
  }
  if (!program.get_subcommands().empty()) return call.status;
  std::cerr << program.help();
  return Status::BadInput;
}

}  // namespace pawl

int main(int argc, char** argv) {
  // A closed pipe or a limit on file size must not kill a run before it has saved what it can.
  for (const int signal : {SIGPIPE, SIGXFSZ}) static_cast<void>(std::signal(signal, SIG_IGN));
  try {
    return static_cast<int>(pawl::carryOut({{argv + 1, argv + argc}}));
  } catch (const pawl::Error& error) {
    std::cerr << error.what();
    return static_cast<int>(error.status());
  } catch (const std::exception& fault) {
    std::cerr << "pawl: internal error: " << fault.what() << '\n';
    return static_cast<int>(pawl::Status::SimulationFailed);
  }
}

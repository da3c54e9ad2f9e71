#pragma once

// One file for each subcommand. Each adds itself to the program, and leaves its exit status in the Call.

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "batch/cluster/time_limit.hpp"
#include "language/macro.hpp"

namespace pawl {

struct Submission;

/// One command line, as it is carried out.
struct Call {
  std::vector<std::string> words;            // after "pawl"
  std::function<void(MacroOptions&)> amend;  // what `pawl resume` changes in the command that it takes up
  std::optional<std::string> resumedShard;   // and its --shard, which replaces that of the command
  Status status = Status::Done;
  std::optional<JobTimeLimit> jobLimit;

  /// A subcommand calls this once its options are read. It starts the clocks of --max-wall and of a Slurm job, and in a
  /// requeued job it takes up the command's earlier results.
  void complete(MacroOptions& options);
  /// The --shard in force, given that of the command's own words.
  std::optional<std::string> shard(const std::optional<std::string>& own) const { return amend ? resumedShard : own; }
};

/// Throws an Error if the words make no command.
Status carryOut(Call call);

void addRunCommand(CLI::App& program, Call& call);
void addCheckCommand(CLI::App& program, Call& call);
void addSweepCommand(CLI::App& program, Call& call);
void addOptimizeCommand(CLI::App& program, Call& call);
void addTestCommand(CLI::App& program, Call& call);
void addDiffCommand(CLI::App& program, Call& call);
void addResumeCommand(CLI::App& program, Call& call);
void addHelpCommand(CLI::App& program, Call& call);

/// The options that say how to read and run a macro, apart from its name.
void addMacroOptions(CLI::App& command, MacroOptions& options);
/// The macro's name, those, and the options of a subcommand that writes a folder and can be resumed.
void addRunOptions(CLI::App& command, MacroOptions& options);
/// Those among them that may differ when it is resumed.
void addSittingOptions(CLI::App& command, MacroOptions& options);

void addSlurmOption(CLI::App& command);
/// After --slurm, all that follows a `--` is for sbatch.
std::vector<std::string>::const_iterator endOfOwnWords(const std::vector<std::string>& words);
/// None without --slurm, and when the sweep that was submitted is resumed.
std::optional<Submission> submissionOf(const CLI::App& command, const Call& call);

Console consoleFor(const MacroOptions& options);

}  // namespace pawl

#include <algorithm>

#include "batch/cluster/submission.hpp"
#include "cli/commands.hpp"

namespace pawl {

void addSlurmOption(CLI::App& command) {
  command.add_flag("--slurm")
      ->description("Submit it as a job array. Arguments for sbatch follow a --, as in --slurm -- --array=1-100")
      ->excludes("--shard");
}

std::vector<std::string>::const_iterator endOfOwnWords(const std::vector<std::string>& words) {
  return std::find(std::ranges::find(words, "--slurm"), words.end(), "--");
}

std::optional<Submission> submissionOf(const CLI::App& command, const Call& call) {
  if (command.count("--slurm") == 0 || call.amend) return {};
  Submission submission;
  if (const auto divider = endOfOwnWords(call.words); divider != call.words.end())
    submission.sbatchArguments.assign(divider + 1, call.words.end());
  // sbatch would take such a word for the name of the script.
  if (const auto& further = submission.sbatchArguments; !further.empty() && !further[0].starts_with('-'))
    throw Error("\"{}\" is no option of sbatch; write one such as `--slurm -- --array=1-8`", further[0]);
  // As they were typed, since --threads has been cut down to the cores of this machine.
  for (const char* name : {"--threads", "--max-wall"}) {
    for (const std::string& value : command.get_option(name)->results())
      submission.resumeArguments.push_back(fmt::format("{}={}", name, value));
  }
  if (command.count("--quiet") > 0) submission.resumeArguments.emplace_back("--quiet");
  return submission;
}

}  // namespace pawl

#include "batch/cluster/submission.hpp"
#include "cli/commands.hpp"

namespace pawl {

void addSlurmOptions(CLI::App& command) {
  command.add_flag("--slurm")->description("Submit it as a Slurm job array")->excludes("--shard");
  command.add_option("sbatch", "With --slurm, after --: arguments for sbatch, such as --array=1-100 --time=2:00:00")
      ->type_name("ARGUMENT")
      ->expected(0, -1)
      ->allow_extra_args();
}

std::optional<Submission> submissionOf(const CLI::App& command) {
  Submission submission{.sbatchArguments = command.get_option("sbatch")->results()};
  const std::vector<std::string>& further = submission.sbatchArguments;
  const bool isWanted = command.count("--slurm") > 0;
  // sbatch would take a first word that is no option for the name of the script.
  if (!further.empty() && !(isWanted && further[0].starts_with('-')))
    throw Error(
        "\"{}\" was not expected; only --slurm takes further arguments, for sbatch, as in `--slurm -- --array=1-8`",
        further[0]);
  if (!isWanted) return {};
  // As they were typed, since --threads has been cut down to the cores of this machine.
  for (const char* name : {"--threads", "--max-wall"}) {
    for (const std::string& value : command.get_option(name)->results())
      submission.resumeArguments.push_back(fmt::format("{}={}", name, value));
  }
  if (command.count("--quiet") > 0) submission.resumeArguments.emplace_back("--quiet");
  return submission;
}

}  // namespace pawl

#include "batch/cluster/submission.hpp"

#include <algorithm>
#include <ostream>

#include "batch/cluster/slurm_tool.hpp"
#include "results/kept_command.hpp"
#include "results/output_folder.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kArraySize = 32;  // unless --array says otherwise

std::string replacing(std::string_view text, char letter, std::string_view replacement) {
  std::string result;
  for (const char one : text) one == letter ? result += replacement : result += one;
  return result;
}

std::string quotedForShell(std::string_view text) { return "'" + replacing(text, '\'', R"('\'')") + "'"; }

uint64_t countCases(const SweepOptions& options) {
  CaseRunner runner(options.macro.input, options.macro.isStrict);
  return Plan(options.plan, runner).size();
}

/// The shard after the last case has none to run, so all that it does is to check the sweep and make its folder.
Status makeFolder(SweepOptions options, uint64_t cases, Console console) {
  options.shard = {cases + 1, cases + 1}, options.continues = false;
  const bool movesResults = hasKeptCommand(options.macro.folder) && !options.macro.overwrites && !options.macro.resumes;
  const Status status = runSweep(options, {console.out, console.err, true});
  if (status == Status::Done && movesResults && !console.isQuiet)
    console.err << fmt::format("Earlier results in {} were moved aside\n", options.macro.folder.string());
  return status;
}

/// The #SBATCH lines hold no text of the user's, as they have no way to quote all of it.
std::string scriptFor(const fs::path& folder, uint64_t elements, const Submission& submission) {
  std::string command =
      quotedForShell(fs::read_symlink("/proc/self/exe").string()) + " resume " + quotedForShell(folder.string());
  for (const std::string& argument : submission.resumeArguments) command += " " + quotedForShell(argument);
  return fmt::format(R"(#!/bin/sh
#SBATCH --array=1-{}
#SBATCH --requeue
#SBATCH --open-mode=append
# Submit this again, with any range for --array, to do the cases that are still missing.
exec {}
)",
                     elements, command);
}

ToolReply submit(const fs::path& script, const std::string& name, const Submission& submission) {
  std::vector<std::string> words{"sbatch", "--parsable", "--job-name=" + name};
  // In the name of the output, % starts a pattern, and a backslash turns all patterns off.
  if (const std::string logs = script.parent_path(); logs.find('\\') == std::string::npos)
    words.push_back("--output=" + replacing(logs, '%', "%%") + "/%A_%a.log");
  words.insert(words.end(), submission.sbatchArguments.begin(), submission.sbatchArguments.end());
  words.push_back(script);
  // The new job inherits the environment, and must not mistake the place of this process in a job for its own.
  return callTool(words, {},
                  {"SLURM_STEP_", "SLURM_PTY_", "SLURM_CPUS_PER_TASK=", "SLURM_RESTART_COUNT=", "OMPI_COMM_WORLD_",
                   "PMI_", "MPI_LOCALNRANKS="});
}

}  // namespace

Status submitSweep(const SweepOptions& options, const Submission& submission, Console console) {
  if (!callTool({"sbatch", "--version"}).isFound)
    throw Error("--slurm needs sbatch, which is not on the PATH; log in to the cluster, or leave --slurm out");
  const uint64_t cases = countCases(options);
  if (const Status status = makeFolder(options, cases, console); status != Status::Done) return status;

  const fs::path folder = fs::absolute(options.macro.folder), script = folder / kSlurmFolder / "job.sh";
  whileWriting(script, [&] {
    fs::create_directory(script.parent_path());
    writeFile(script, scriptFor(folder, std::min(cases, kArraySize), submission));
  });
  const ToolReply reply = submit(script, options.macro.input.file.stem(), submission);
  const std::string job = reply.output.substr(0, reply.output.find(';'));  // then comes the cluster's name
  if (job.empty() && !reply.succeeded)
    throw Error("sbatch refused the job, for the reason above; change its arguments, which follow `--`");
  if (job.empty()) return Status::Done;  // as with --test-only

  console.out << job << '\n';
  if (!console.isQuiet) {
    console.err << fmt::format(
        "Submitted {0} cases as Slurm job {1}. `squeue -j {1}` follows it, and `scancel {1}` stops it.\n"
        "Its logs go to {2}, and its last element leaves {3}\n",
        cases, job, (options.macro.folder / kSlurmFolder).string(), (options.macro.folder / kSweepTable).string());
  }
  return reply.succeeded ? Status::Done : Status::ExpectationFailed;  // under --wait, its status is the job's
}

}  // namespace pawl

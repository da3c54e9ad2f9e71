#include "batch/sweep.hpp"

#include <memory>

#include "batch/cluster/share.hpp"
#include "batch/cluster/submission.hpp"
#include "cli/commands.hpp"

namespace pawl {
namespace {

/// The one place that decides which cases this process does, and whether it joins what the folder holds.
/// A shard does, so one that is started again goes on. A lone `pawl resume` does the missing cases of all shards.
void chooseShare(SweepOptions& options, const std::optional<std::string>& shard) {
  const std::optional<Shard> share = shard ? Shard::parse(*shard) : shardInJob();
  options.shard = share.value_or(Shard{});
  options.continues = share.has_value();
}

void addPlanOptions(CLI::App& command, PlanOptions& plan) {
  const CLI::Validator count = CLI::Range(1, 1'000'000'000).description("");
  command
      .add_option("--vary", plan.varied,
                  "A PARAMETER's values: FROM:TO:COUNT, A,B,C, or LOW:HIGH to be sampled; end a range with :log for "
                  "equal ratios")
      ->type_name("NAME=VALUES")
      ->allow_extra_args(false);
  command.add_option("--table", plan.table, "A column for each parameter and a row for each case")->type_name("CSV");
  CLI::Option* latin = command.add_option("--lhs", plan.latinCount, "Sample the ranges with a Latin hypercube");
  CLI::Option* sobol = command.add_option("--sobol", plan.sobolCount, "Sample the ranges with a Sobol sequence");
  latin->type_name("N")->check(count), sobol->type_name("N")->check(count)->excludes(latin);
  command.add_option("--seed", plan.seed, "For --lhs and --sobol; by default 1")->type_name("N");
}

}  // namespace

void addSweepCommand(CLI::App& program, Call& call) {
  CLI::App& command = *program.add_subcommand("sweep", "Run a macro for many values of its parameters");
  const auto options = std::make_shared<SweepOptions>();
  const auto shard = std::make_shared<std::optional<std::string>>();
  addPlanOptions(command, options->plan);
  command.add_option("--jobs", options->jobs, "The cases that run at once; by default one for each core")
      ->type_name("N")
      ->check(CLI::Range(1, 4096).description(""));
  command.add_option("--timeout", options->timeout, "Fail a case after this much wall time")
      ->type_name("SECONDS")
      ->check(CLI::Range(1e-3, 1e9).description(""));
  command.add_flag("--keep", options->keepsFolders, "Give each case a run's whole folder, in cases/");
  command.add_option("--shard", *shard, "Do share I of N; all shards write into one --out")->type_name("I/N");
  addRunOptions(command, options->macro);
  addSlurmOption(command);
  command.callback([options, shard, &command, &call] {
    call.complete(options->macro);
    if (const std::optional<Submission> submission = submissionOf(command, call)) {
      call.status = submitSweep(*options, *submission, consoleFor(options->macro));
      return;
    }
    chooseShare(*options, call.shard(*shard));
    call.status = runSweep(*options, consoleFor(options->macro));
  });
}

}  // namespace pawl

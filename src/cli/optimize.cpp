#include <memory>

#include "batch/cluster/share.hpp"
#include "batch/optimize/evolution.hpp"
#include "batch/optimize/optimization.hpp"
#include "cli/batch_options.hpp"
#include "cli/commands.hpp"

namespace pawl {
namespace {

/// The one place that decides which task of how many this process is, and whether it joins what the folder holds.
/// A task does, so one that is started again goes on. A lone `pawl resume` does the work of all tasks.
void chooseTask(OptimizeOptions& options, const std::optional<std::string>& shard) {
  const std::optional<Shard> task = shard ? Shard::parse(*shard) : shardAmongTasks();
  options.shard = task.value_or(Shard{});
  options.continues = task.has_value();
}

void addGoalOptions(CLI::App& command, OptimizeOptions& options) {
  command.add_option("--vary", options.varied, "A PARAMETER's bounds; end them with :log if they are decades apart")
      ->type_name("NAME=LOW:HIGH")
      ->allow_extra_args(false)
      ->required();
  CLI::Option* least = command.add_option("--minimize", options.objective, "The RESULT to make least");
  CLI::Option* most = command.add_option("--maximize", options.objective, "The RESULT to make greatest");
  least->type_name("RESULT"), most->type_name("RESULT")->excludes(least);
  command.add_option("--constrain", options.constraints, "A limit on a RESULT, with <= or >=, in quotes")
      ->type_name("RESULT<=VALUE")
      ->allow_extra_args(false);
}

void addSearchOptions(CLI::App& command, OptimizeOptions& options) {
  const auto add = [&](const char* name, auto& value, const char* help, size_t least, size_t most) {
    command.add_option(name, value, help)->type_name("N")->check(CLI::Range(least, most).description(""));
  };
  add("--budget", options.budget, "The most cases; by default 400 for each parameter and repeat", 1, 1'000'000'000);
  add("--population", options.population, "The points in a generation", kSmallestPopulation, 1'000'000);
  add("--repeats", options.repeats, "Judge each point by its mean over this many seeds", 1, 10'000);
  command.add_option("--seed", options.seed, "For the search; by default 1")->type_name("N");
  command.add_option("--tolerance", options.tolerance, "The last step, as a share of each range; by default 1e-6")
      ->type_name("X")
      ->check(numberFrom(1e-14, 0.1));
}

}  // namespace

void addOptimizeCommand(CLI::App& program, Call& call) {
  CLI::App& command = *program.add_subcommand("optimize", "Find the parameters that make a result least or greatest");
  const auto options = std::make_shared<OptimizeOptions>();
  const auto shard = std::make_shared<std::optional<std::string>>();
  addGoalOptions(command, *options);
  addSearchOptions(command, *options);
  addPoolOptions(command, options->jobs, options->timeout);
  command.add_option("--shard", *shard, "Be task I of N; all tasks write into one --out")->type_name("I/N");
  command.add_option("--patience", options->patience, "Take over from a task that is silent this long; by default 60")
      ->type_name("SECONDS")
      ->check(numberFrom(0.1, 1e9));
  addRunOptions(command, options->macro);
  command.callback([options, shard, &command, &call] {
    if (options->objective.empty()) throw Error("there is no objective; give --minimize RESULT or --maximize RESULT");
    options->maximizes = command.count("--maximize") > 0;
    call.complete(options->macro);
    chooseTask(*options, call.shard(*shard));
    call.status = optimize(*options, consoleFor(options->macro));
  });
}

}  // namespace pawl

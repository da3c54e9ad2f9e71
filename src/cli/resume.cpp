#include <memory>

#include "cli/commands.hpp"
#include "results/kept_command.hpp"

namespace pawl {
namespace {

/// Reads the folder's command line again, and lets it go on.
Status resume(const std::filesystem::path& folder, const MacroOptions& given, const std::optional<std::string>& shard) {
  const KeptCommand kept = readKeptCommand(folder);
  if (kept.words.empty() || kept.words[0] == "resume")
    throw Error("\"{}\" holds no command that can be resumed; run it anew", folder.string());
  if (!given.startFrom.empty() && kept.words[0] != "run")
    throw Error("--from is for a single run, and this is a {}; leave it out", kept.words[0]);
  if (shard && kept.words[0] == "run")
    throw Error("--shard is for a sweep or an optimisation, and this is a run; leave it out");
  const auto amend = [&](MacroOptions& options) {
    *options.input.files = kept.files;
    options.folder = given.startFrom.empty() ? folder : given.folder;
    options.resumes = given.startFrom.empty(), options.startFrom = given.startFrom, options.overwrites = false;
    options.threads = given.threads, options.mostSeconds = given.mostSeconds, options.isQuiet = given.isQuiet;
    if (given.checkpointEvery) options.checkpointEvery = given.checkpointEvery;
  };
  return carryOut({kept.words, amend, shard});
}

}  // namespace

void addResumeCommand(CLI::App& program, Call& call) {
  CLI::App& command = *program.add_subcommand("resume", "Continue a run, a sweep or an optimisation that was stopped");
  const auto folder = std::make_shared<std::filesystem::path>();
  const auto options = std::make_shared<MacroOptions>();
  command.add_option("folder", *folder, "Its results")->type_name("DIR")->required();
  addSittingOptions(command, *options);
  const auto shard = std::make_shared<std::optional<std::string>>();
  command.add_option("--shard", *shard, "Do only share I of N of a sweep or an optimisation")->type_name("I/N");
  CLI::Option* from = command.add_option("--from", options->startFrom, "Start from this earlier checkpoint of a run");
  CLI::Option* out = command.add_option("--out", options->folder, "A new folder for the results of that");
  from->type_name("FILE")->needs(out), out->type_name("DIR")->needs(from);
  command.callback([folder, options, shard, &call] { call.status = resume(*folder, *options, *shard); });
}

}  // namespace pawl

#include "batch/cluster/continuation.hpp"

#include "batch/cluster/slurm_job.hpp"
#include "batch/cluster/surroundings.hpp"
#include "results/kept_command.hpp"
#include "results/output_folder.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

/// Where results that were written to `folder` can be now, oldest first: later commands may have moved them aside.
std::vector<fs::path> placesOfResults(const fs::path& folder) {
  fs::path path = folder.lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  std::error_code isMissing;
  if (path.filename() == "." || path.filename() == "..") path = fs::canonical(path, isMissing);
  std::vector<fs::path> places;
  for (int number = 1;; ++number) {
    fs::path aside = fmt::format("{}.{}", path.string(), number);
    if (!fs::exists(aside, isMissing)) break;
    places.push_back(std::move(aside));
  }
  places.push_back(folder);
  return places;
}

/// None if `place` has no command that can be read. Then it is not this job's, and no concern here.
std::optional<KeptCommand> commandIn(const fs::path& place) {
  try {
    return readKeptCommand(place);
  } catch (const Error&) {
    return {};
  }
}

/// A script may give the same words again after it has changed the macro, so results stand for only one command in
/// each start of the job. Shards give that command together, and each leaves a mark of its own.
bool markAsTaken(const fs::path& place, const JobStart& now) {
  const std::string name = fmt::format("job_{}_restart_{}_task_{}", slurmJobId(), now.restarts, rankAmongTasks().index);
  const fs::path mark = place / kInputFolder / name;
  return whileWriting(mark, [&] { return !fs::exists(mark) && (writeFile(mark, ""), true); });
}

bool holdsSavedWork(const fs::path& file) {
  return file.extension() == ".journal" || file.filename() == kCheckpointFile ||
         file.parent_path().filename() == kCheckpointFolder;
}

}  // namespace

void continueIfRequeued(MacroOptions& options) {
  const JobStart now = JobStart::present();
  if (now.restarts == 0 || options.resumes) return;
  for (const fs::path& place : placesOfResults(options.folder)) {
    const std::optional<KeptCommand> kept = commandIn(place);
    // The same words from another job may have been for an earlier version of the macro.
    if (!kept || kept->words != options.words || kept->givenIn.job != now.job) continue;
    if (kept->givenIn.restarts >= now.restarts || !markAsTaken(place, now)) continue;
    *options.input.files = kept->files;
    options.folder = place, options.resumes = true, options.overwrites = false, options.startFrom.clear();
    return;
  }
}

bool hasGained(const fs::path& folder, fs::file_time_type since) {
  const std::optional<KeptCommand> kept = commandIn(folder);
  const JobStart now = JobStart::present();
  // A requeued job that begins anew has lost what it did before, as when its script clears the folder.
  if (!kept || (now.restarts > 0 && kept->givenIn == now)) return false;
  std::error_code isGone;  // other shards are still at work
  for (fs::recursive_directory_iterator entry(folder, isGone); entry != end(entry); entry.increment(isGone)) {
    if (holdsSavedWork(entry->path()) && entry->last_write_time(isGone) >= since) return true;
  }
  return false;
}

}  // namespace pawl

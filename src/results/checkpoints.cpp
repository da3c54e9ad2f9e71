#include "results/checkpoints.hpp"

#include <algorithm>
#include <charconv>

#include "results/archive_file.hpp"
#include "results/stop_request.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kKind = "checkpoint";
constexpr double kDefaultEvery = 60;

void keepBoth(Archive& archive, const Keeper& keepMacro, bool isInRun, const Keeper& keepRun) {
  keepMacro(archive);
  archive("is_in_run", isInRun);
  if (isInRun) keepRun(archive);
}

}  // namespace

Checkpoints::Checkpoints(Output& output, CheckpointPlan plan, Keeper keepMacro)
    : output_(output),
      plan_(std::move(plan)),
      keepMacro_(std::move(keepMacro)),
      due_(plan_.every.value_or(kDefaultEvery)) {}

bool Checkpoints::offer(double time, const Keeper& keepRun) {
  const bool stops = isStopRequested();
  const double began = output_.secondsInSitting();
  if (!stops && began < due_) return false;
  output_.open();
  if (output_.isOpen()) output_.commit(true);  // so that no checkpoint is ahead of the events and the samples
  output_.timeWriting([&] {
    replaceFile(plan_.file, true, [&](const fs::path& draft) {
      fs::create_directory(draft.parent_path());
      writeArchive(draft, kKind, [&](Archive& archive) { keepBoth(archive, keepMacro_, keepRun != nullptr, keepRun); });
    });
  });
  if (plan_.kept > 0) output_.log(fmt::format("  checkpoint at time {} {}", time, output_.outcome.timeUnit)), shelve();
  const double now = output_.secondsInSitting();
  due_ = now + plan_.every.value_or(std::max(kDefaultEvery, 50 * (now - began)));
  return stops;
}

void Checkpoints::shelve() const {
  const fs::path shelf = plan_.file.parent_path() / kCheckpointFolder;
  whileWriting(shelf, [&] {
    fs::create_directory(shelf);
    std::map<uint64_t, fs::path> earlier;
    for (const fs::directory_entry& entry : fs::directory_iterator(shelf)) {
      const std::string name = entry.path().filename();
      uint64_t number = 0;
      if (std::string_view(std::from_chars(name.data(), name.data() + name.size(), number).ptr) == ".h5")
        earlier[number] = entry.path();
    }
    const std::string name =
        fmt::format("{}/{}.h5", kCheckpointFolder, earlier.empty() ? 1 : earlier.rbegin()->first + 1);
    replaceFile(shelf.parent_path() / name, true,
                [&](const fs::path& draft) { fs::copy_file(plan_.file, draft, fs::copy_options::overwrite_existing); });
    output_.log("  kept as " + name);
    for (; earlier.size() >= plan_.kept; earlier.erase(earlier.begin())) fs::remove(earlier.begin()->second);
  });
}

void loadCheckpoint(const fs::path& file, const Keeper& keepMacro, const Keeper& goOn) {
  readArchive(file, kKind, [&](Archive& archive) { keepBoth(archive, keepMacro, false, goOn); });
}

}  // namespace pawl

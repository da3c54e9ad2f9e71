#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string_view>
#include <system_error>

#include "base/error.hpp"

namespace pawl {

constexpr std::string_view kLogFile = "run.log", kEventFile = "events.csv", kSeriesFile = "results.h5",
                           kSummaryFile = "summary.json", kCheckpointFile = "checkpoint.h5";
constexpr std::string_view kContactFile = "contacts.csv";
constexpr std::string_view kInputFolder = "inputs", kCheckpointFolder = "checkpoints", kStateFolder = "states";
constexpr std::string_view kSlurmFolder = "slurm", kDrawingFolder = "drawings";
constexpr std::string_view kCommandFile = "command.json";  // in kInputFolder
constexpr std::string_view kSweepTable = "sweep.csv", kSweepSeries = "sweep.h5", kHistoryTable = "history.csv";
constexpr std::string_view kJournalFolder = "journals", kCaseFolder = "cases";
constexpr std::string_view kIdentityFile = "identity";  // in kJournalFolder

/// Turns a std::system_error of `action` into an Error that names the file.
template <class Action>
auto whileWriting(const std::filesystem::path& path, Action action, Status status = Status::SimulationFailed) {
  try {
    return action();
  } catch (const std::system_error& problem) {
    throw Error(status, "cannot write \"{}\": {}; free some space, or choose another --out", path.string(),
                problem.code().message());
  }
}

/// These two throw std::system_error. A draft's name is one that no other process has, on any machine.
void writeFile(const std::filesystem::path& path, std::string_view text);
std::filesystem::path makeDraftFolder(const std::filesystem::path& final);

/// Has `write` make a new file, then puts it in place in one step, so that a kill at any moment leaves a whole one.
/// `isDurable` makes that hold through a power cut too, which costs milliseconds.
void replaceFile(const std::filesystem::path& file, bool isDurable,
                 const std::function<void(const std::filesystem::path&)>& write);

/// The one folder that a run writes into. Failures are Errors that name the file.
class OutputFolder {
 public:
  /// Refuses a folder that holds anything but earlier results, unless those are to be resumed. It changes nothing yet.
  OutputFolder(const std::filesystem::path& path, bool overwrites, bool isResumed = false);
  OutputFolder(const OutputFolder&) = delete;
  OutputFolder& operator=(const OutputFolder&) = delete;
  ~OutputFolder();

  const std::filesystem::path& path() const { return path_; }

  /// Makes the folder, empty, and keeps other runs out of it. Returns where earlier results were moved to, if anywhere.
  std::optional<std::filesystem::path> claim();
  /// Keeps other runs out, and leaves what the folder holds, apart from unfinished drafts. So does `claim` then.
  void reenter();

  void append(std::string_view file, std::string_view text) const;
  void remove(std::string_view file) const;
  void sync(std::string_view file) const;
  void replace(std::string_view file, bool isDurable,
               const std::function<void(const std::filesystem::path&)>& write) const {
    replaceFile(path_ / file, isDurable, write);
  }
  void replace(std::string_view file, bool isDurable, std::string_view text) const;

 private:
  bool holdsResults() const;
  void lock();

  std::filesystem::path path_;
  bool overwrites_;
  int descriptor_ = -1;
};

}  // namespace pawl

#pragma once

// The folder inputs/ of a run, a sweep or an optimisation: its command line, and a copy of each file that it reads.

#include <span>
#include <string>
#include <vector>

#include "base/input_files.hpp"
#include "base/source.hpp"

namespace pawl {

/// One start of a Slurm job, which begins anew each time that it is requeued.
struct JobStart {
  std::string job;  // CLUSTER:NUMBER; empty outside a job
  int restarts = 0;

  static JobStart present();
  bool operator==(const JobStart&) const = default;
};

struct KeptCommand {
  std::vector<std::string> words;  // after "pawl"
  InputFiles files;
  JobStart givenIn;
};

/// Makes inputs/ in `folder`, whole or not at all, and points `files` to the copies. `loaded` are those of the files
/// that have been read already, and may have been edited since. False, with nothing changed, if inputs/ is there.
bool keepCommand(const std::filesystem::path& folder, std::span<const std::string> words, InputFiles& files,
                 std::span<const Source* const> loaded);

/// Throws if an input lies in the folder, which is about to be cleared.
void refuseInputsWithin(const std::filesystem::path& folder, InputFiles& files);
/// Says where earlier results have gone, and how to go on with them if they were unfinished.
std::string describeMove(const std::filesystem::path& aside);

bool hasKeptCommand(const std::filesystem::path& folder);
/// Throws if there is none.
KeptCommand readKeptCommand(const std::filesystem::path& folder);

}  // namespace pawl

#pragma once

// Slurm is reached through its commands: its library is under the GPL, and is tied to one version of the cluster.

#include <string>
#include <vector>

namespace pawl {

struct ToolReply {
  bool isFound = true, succeeded = false;
  std::string output;  // without the last line end
};

/// Runs a program from the PATH, with no shell, and waits for it. Its complaints go to standard error as they are.
/// `settings` are NAME=VALUE, and the environment's variables that start with one of `hidden` are not passed on.
ToolReply callTool(std::vector<std::string> words, std::vector<std::string> settings = {},
                   const std::vector<std::string>& hidden = {});

}  // namespace pawl

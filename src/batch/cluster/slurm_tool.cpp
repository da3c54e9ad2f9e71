#include "batch/cluster/slurm_tool.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <string_view>

namespace pawl {
namespace {

std::vector<char*> pointersTo(std::vector<std::string>& texts) {
  std::vector<char*> pointers(texts.size() + 1, nullptr);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

std::string readToEnd(int descriptor) {
  std::string text;
  std::array<char, 4096> block{};
  for (ssize_t size = 0; (size = TEMP_FAILURE_RETRY(read(descriptor, block.data(), block.size()))) > 0;)
    text.append(block.data(), size);
  return text;
}

}  // namespace

ToolReply callTool(std::vector<std::string> words, std::vector<std::string> settings,
                   const std::vector<std::string>& hidden) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto hides = [&](const std::string& prefix) { return std::string_view(*entry).starts_with(prefix); };
    if (std::ranges::none_of(hidden, hides)) settings.emplace_back(*entry);
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) return {};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  pid_t child = 0;
  const int problem =
      posix_spawnp(&child, words[0].c_str(), &actions, nullptr, pointersTo(words).data(), pointersTo(settings).data());
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);

  ToolReply reply{.isFound = problem == 0, .output = readToEnd(ends[0])};
  close(ends[0]);
  if (reply.output.ends_with('\n')) reply.output.pop_back();
  int status = 0;
  reply.succeeded = reply.isFound && TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) == child && status == 0;
  return reply;
}

}  // namespace pawl

#include "batch/preflight.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "batch/bytes.hpp"

namespace pawl {

std::optional<std::string> findCommonMistake(const Plan& plan, CaseRunner& runner, PoolOptions options) {
  constexpr uint64_t kMostTried = 64;
  InputFiles& files = *runner.program().inputs;
  options.workers = 1, options.isolatesJobs = true;  // in order, so that all shards come to note the same files
  Pool pool(std::move(options), [&](uint64_t number, std::string_view) {
    const std::string answer = packAnswer(runner.rehearse(plan.at(number)));
    std::vector<std::string> named;
    named.reserve(files.copies.size());
    for (const auto& [name, copy] : files.copies) named.push_back(name);
    return pack(answer, named);
  });

  std::optional<Answer> first;
  bool areAllAlike = true;
  uint64_t tried = 0;
  const auto next = [&]() -> std::optional<Job> {
    if (!areAllAlike || tried == std::min(plan.size(), kMostTried)) return {};
    ++tried;
    if (tried == 1 || plan.size() <= kMostTried) return Job{tried};
    return Job{tried == 2 ? plan.size() : 1 + Random{tried}.next() % plan.size()};
  };
  const auto take = [&](const Reply& reply) {
    areAllAlike = reply.kind == Reply::Kind::Answered;
    if (!areAllAlike) return;
    std::string packed;
    std::vector<std::string> named;
    Unpacker{reply.bytes}(packed, named);
    for (const std::string& name : named) files.locate(name);
    const Answer answer = unpackAnswer(packed);
    if (!first) first = answer;
    areAllAlike = answer.verdict == Answer::Verdict::BadInput && answer.reason == first->reason;
  };
  if (!pool.run(next, take) || !areAllAlike || !first) return {};
  return first->report;
}

void noteNamedFiles(const Plan& plan, CaseRunner& runner) {
  const Source commandLine("--vary", "");
  Case values = plan.at(1);
  const auto note = [&](size_t place) {
    const std::string& name = runner.names()[place];
    const std::optional<Value> value = runner.valueOf(name, values[place]);
    if (!value || value->kind != Value::Kind::Text) return;
    const std::filesystem::path path = resolvePath(value->text.text(), commandLine);
    if (std::error_code isMissing; std::filesystem::is_regular_file(path, isMissing))
      runner.program().inputs->locate(path);
  };
  for (const Axis& axis : plan.axes()) {
    for (const size_t place : axis.parameters) {
      if (!runner.takesText(runner.names()[place])) continue;
      for (uint64_t index = 0; index < axis.size; ++index) axis.fill(index, values), note(place);
    }
  }
}

}  // namespace pawl

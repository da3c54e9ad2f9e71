#include "batch/pool.hpp"

#include <doctest/doctest.h>
#include <unistd.h>

#include <csignal>
#include <map>
#include <set>

using namespace pawl;

namespace {

using Replies = std::map<uint64_t, std::pair<Reply::Kind, std::string>>;

Replies repliesTo(Pool& pool, uint64_t count, const std::string& request = "") {
  Replies replies;
  uint64_t given = 0;
  const auto next = [&] { return given < count ? std::optional(Job{given++, request}) : std::nullopt; };
  const auto take = [&](const Reply& reply) { REQUIRE(replies.try_emplace(reply.id, reply.kind, reply.bytes).second); };
  CHECK(pool.run(next, take));
  REQUIRE(replies.size() == count);
  return replies;
}

}  // namespace

TEST_CASE("a job that kills its worker harms none that were queued with it") {
  Pool pool({.workers = 3}, [](uint64_t id, std::string_view) {
    if (id % 1000 == 500) static_cast<void>(std::signal(SIGHUP, SIG_DFL)), static_cast<void>(raise(SIGHUP));
    return std::to_string(id);
  });
  for (const auto& [id, reply] : repliesTo(pool, 5000)) {
    REQUIRE(reply.first == (id % 1000 == 500 ? Reply::Kind::Crashed : Reply::Kind::Answered));
    if (id % 1000 != 500) REQUIRE(reply.second == std::to_string(id));
  }
}

TEST_CASE("a job that hangs is ended, and the others are done") {
  Pool pool({.workers = 2, .mostSeconds = 1}, [](uint64_t id, std::string_view) {
    if (id == 300) pause();
    return std::string();
  });
  for (const auto& [id, reply] : repliesTo(pool, 1000))
    REQUIRE(reply.first == (id == 300 ? Reply::Kind::TimedOut : Reply::Kind::Answered));
}

TEST_CASE("requests and replies may be larger than a pipe, and a pool may be used again") {
  Pool pool({.workers = 2}, [](uint64_t, std::string_view request) { return std::string(request); });
  for (const std::string& request : {std::string(300'000, 'a'), std::string("b")}) {
    for (const auto& [id, reply] : repliesTo(pool, 20, request)) REQUIRE(reply.second == request);
  }
}

TEST_CASE("isolated jobs each have a process") {
  Pool pool({.workers = 2, .isolatesJobs = true}, [](uint64_t, std::string_view) { return std::to_string(getpid()); });
  std::set<std::string> processes;
  for (const auto& [id, reply] : repliesTo(pool, 10)) processes.insert(reply.second);
  CHECK(processes.size() == 10);
}

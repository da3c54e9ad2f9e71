#pragma once

#include <span>
#include <string>
#include <vector>

#include "batch/pool.hpp"
#include "results/outcome.hpp"

namespace pawl {

/// What became of one case.
struct Answer {
  enum class Verdict : uint8_t { Ok, ExpectationFailed, BadInput, Failed, Crashed, TimedOut };

  Verdict verdict = Verdict::Ok;
  uint64_t warnings = 0, expectations = 0;
  std::string reason;                           // one line; empty if it is ok
  std::string printed, report;                  // what a run would have written to standard output and standard error
  std::vector<NamedDatum> parameters, results;  // the varied parameters only
  std::vector<double> times;
  std::vector<Series> series;

  bool isOk() const { return verdict == Verdict::Ok; }
  /// As in a run's summary.json, or "crashed" or "timed_out".
  std::string_view statusWord() const;
};

/// Of a macro that ended with `status`. The parameters are left to the caller.
Answer answerOf(Status status, Outcome outcome, std::string printed, std::string report);
/// Of a worker that replies with packAnswer, or that crashed or passed its limit.
Answer answerOf(const Reply& reply);

std::string packAnswer(const Answer& answer);
Answer unpackAnswer(std::string_view bytes);

}  // namespace pawl

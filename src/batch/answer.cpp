#include "batch/answer.hpp"

#include <array>

#include "batch/bytes.hpp"

namespace pawl {

// Journals hold these fields in this order, so a change needs a new kFormatVersion.

template <class T, class Bare>
concept Is = std::is_same_v<std::remove_const_t<T>, Bare>;

// NOLINTBEGIN(misc-use-anonymous-namespace): argument-dependent lookup would not find them there
static void forEachField(Is<Answer> auto& answer, auto& visit) {
  visit(answer.verdict, answer.warnings, answer.expectations, answer.reason, answer.printed, answer.report,
        answer.parameters, answer.results, answer.times, answer.series);
}

static void forEachField(Is<Series> auto& series, auto& visit) {
  visit(series.name, series.units, series.width, series.values);
}

static void forEachField(Is<NamedDatum> auto& datum, auto& visit) {
  auto kind = static_cast<uint8_t>(datum.value.index());
  visit(datum.name, datum.units, kind);
  if constexpr (!std::is_const_v<std::remove_reference_t<decltype(datum)>>)
    datum.value = kind == 0 ? Datum(0.0) : kind == 1 ? Datum(Vec3{}) : Datum(std::string());
  std::visit(visit, datum.value);
}
// NOLINTEND(misc-use-anonymous-namespace)

namespace {

/// The first error of a report, as "file:line:column: message".
std::string firstError(std::string_view report) {
  constexpr std::string_view kMark = ": error: ";
  const size_t mark = report.find(kMark);
  if (mark == std::string_view::npos) return "";
  const size_t begin = report.rfind('\n', mark) + 1;
  const std::string_view place = report.substr(begin, mark - begin), rest = report.substr(mark + kMark.size());
  const std::string_view message = rest.substr(0, rest.find('\n'));
  const bool isInFile = place != "pawl" && !place.starts_with("--");
  return isInFile ? fmt::format("{}: {}", place, message) : std::string(message);
}

}  // namespace

std::string_view Answer::statusWord() const {
  constexpr auto kWords =
      std::to_array<std::string_view>({"ok", "expectation_failed", "failed", "failed", "crashed", "timed_out"});
  return kWords.at(static_cast<size_t>(verdict));
}

Answer answerOf(Status status, Outcome outcome, std::string printed, std::string report) {
  using enum Answer::Verdict;
  const Answer::Verdict verdict = status == Status::Done                ? Ok
                                  : status == Status::ExpectationFailed ? ExpectationFailed
                                  : status == Status::BadInput          ? BadInput
                                                                        : Failed;
  // An error that ended the macro matters more than an EXPECT that failed before it.
  const size_t fatal = outcome.error.empty() ? std::string::npos : report.rfind(outcome.error);
  const size_t from = fatal == std::string::npos ? 0 : report.rfind('\n', fatal) + 1;
  std::string reason = verdict == Ok ? "" : firstError(std::string_view(report).substr(from));
  return {verdict,
          outcome.warnings,
          outcome.expectations.size(),
          std::move(reason),
          std::move(printed),
          std::move(report),
          {},
          std::move(outcome.results),
          std::move(outcome.times),
          std::move(outcome.series)};
}

Answer answerOf(const Reply& reply) {
  if (reply.kind == Reply::Kind::Answered) return unpackAnswer(reply.bytes);
  return {.verdict = reply.kind == Reply::Kind::Crashed ? Answer::Verdict::Crashed : Answer::Verdict::TimedOut,
          .reason = std::string(reply.bytes),
          .report = diagnostic({}, "error", reply.bytes)};
}

std::string packAnswer(const Answer& answer) { return pack(answer); }

Answer unpackAnswer(std::string_view bytes) { return unpack<Answer>(bytes); }

}  // namespace pawl

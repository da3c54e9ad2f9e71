#include "batch/sweep_progress.hpp"

#include <algorithm>
#include <ostream>

#include "results/clock_text.hpp"

namespace pawl {

void SweepProgress::add(uint64_t number, const Answer& answer) {
  constexpr uint64_t kMostShown = 5;
  ++done_, failed_ += answer.isOk() ? 0 : 1;
  for (std::string_view rest = answer.printed; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    output_.print(fmt::format("case {}: {}", number, line));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  if (answer.report.empty()) return;
  const uint64_t count = ++(answer.isOk() ? shownWarnings_ : shownFailures_);
  if (count <= kMostShown) {
    std::string values;
    for (const NamedDatum& one : answer.parameters)
      values += fmt::format("{}{} = {}", values.empty() ? "" : ", ", one.name, show(one.value));
    output_.complain(fmt::format("In case {}, with {}:\n{}", number, values, answer.report));
  } else if (count == kMostShown + 1) {
    output_.complain(fmt::format("Further {} only in {}\n",
                                 answer.isOk() ? "warnings are counted" : "failures are listed", kSweepTable));
  }
}

void SweepProgress::update() {
  const Console& console = output_.console();
  const double seconds = output_.secondsSinceStart() - began_;
  if (console.isQuiet || seconds < (console.isTerminal ? nextBar_ : nextLine_)) return;

  std::string text = fmt::format("{} of {} cases, {} failed", done_, total_, failed_);
  if (done_ > doneBefore_) {
    const double left = seconds * static_cast<double>(total_ - done_) / static_cast<double>(done_ - doneBefore_);
    text += fmt::format(", {} left", clockText(left));
  }
  if (console.isTerminal) {
    constexpr size_t kWidth = 24;
    output_.showTransient(fmt::format("[{:.<{}}] {}", std::string(done_ * kWidth / total_, '#'), kWidth, text));
  } else {
    console.err << text << '\n' << std::flush;
  }
  constexpr double kShortest = 5, kLongest = 600;
  nextBar_ = seconds + 0.2, nextLine_ = seconds + std::clamp(seconds / 4, kShortest, kLongest);
}

}  // namespace pawl

#include "results/progress.hpp"

#include <algorithm>
#include <ostream>

#include "results/clock_text.hpp"

namespace pawl {

void Progress::update(double time, uint64_t cycles) {
  const Console& console = output_.console();
  const double seconds = output_.secondsSinceStart() - began_, share = (time - start_) / duration_;
  const bool isBarDue = console.isTerminal && !console.isQuiet && seconds >= nextBar_;
  firstShare_ = std::min(firstShare_, share);
  if (share <= firstShare_ || (!isBarDue && seconds < nextLine_)) return;

  const std::string left = clockText(seconds * (1 - share) / (share - firstShare_)),
                    now = units_.show(time, dimension::kTime);
  if (isBarDue) {
    constexpr size_t kWidth = 24;
    const std::string filled(static_cast<size_t>(share * kWidth), '#');
    output_.showTransient(fmt::format("[{:.<{}}] {:3.0f}%  {} left  time {}", filled, kWidth, 100 * share, left, now));
    nextBar_ = seconds + 0.2;
  }
  if (seconds >= nextLine_) {
    const std::string line = fmt::format("{:3.0f}%  time {}, cycle {}, {} left\n", 100 * share, now, cycles, left);
    output_.log("  " + line);
    if (!console.isTerminal && !console.isQuiet) console.err << line << std::flush;
    constexpr double kShortest = 5, kLongest = 600;
    nextLine_ = seconds + std::clamp(seconds / 4, kShortest, kLongest);
  }
}

}  // namespace pawl

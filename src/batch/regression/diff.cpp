#include "batch/regression/diff.hpp"

#include <algorithm>
#include <ostream>

namespace pawl {
namespace {

/// Shows the first few differences, and counts them all.
class Listing {
 public:
  explicit Listing(std::ostream& out) : out_(out) {}

  void add(const std::vector<std::string>& lines, std::string_view prefix = "") {
    for (const std::string& line : lines) {
      if (++count_ <= kMostShown) out_ << prefix << line << '\n';
    }
  }

  /// True if there were none.
  bool close() {
    if (count_ > kMostShown) out_ << fmt::format("and {} more\n", count_ - kMostShown);
    return count_ == 0;
  }

 private:
  static constexpr size_t kMostShown = 20;

  std::ostream& out_;
  size_t count_ = 0;
};

}  // namespace

Status diff(const std::filesystem::path& left, const std::filesystem::path& right, Tolerance tolerance,
            std::ostream& out) {
  StoredResults lefts(left), rights(right);
  const bool areSweeps = lefts.isSweep();
  if (areSweeps != rights.isSweep())
    throw Error("only \"{}\" holds a sweep; name two runs or two sweeps", (areSweeps ? left : right).string());

  const Comparison comparison{left.string(), right.string(), tolerance};
  Listing listing(out);
  if (lefts.size() != rights.size()) {
    listing.add({fmt::format("there are {} cases in {} and {} in {}", lefts.size(), left.string(), rights.size(),
                             right.string())});
  }
  const size_t cases = std::min(lefts.size(), rights.size());
  size_t differing = 0;
  std::string compared;
  for (size_t number = 1; number <= cases; ++number) {
    const StoredRun a = lefts.next(), b = rights.next();
    const Differences found = comparison.differences(a, b);
    listing.add(found.ofValues, areSweeps ? fmt::format("case {}: ", number) : "");
    differing += found.ofValues.empty() ? 0 : 1;
    if (number > 1) continue;
    listing.add(found.ofLayout);  // which all cases share
    compared =
        fmt::format("{} series and {} result{}", a.series.size(), a.results.size(), a.results.size() == 1 ? "" : "s");
  }
  if (listing.close()) {
    out << fmt::format("all agree: {}{}\n", compared, areSweeps ? fmt::format(", in {} cases", cases) : "");
    return Status::Done;
  }
  if (areSweeps) out << fmt::format("values differ in {} of {} cases\n", differing, cases);
  return Status::ExpectationFailed;
}

}  // namespace pawl

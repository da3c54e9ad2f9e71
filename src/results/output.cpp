#include "results/output.hpp"

#include <algorithm>
#include <ostream>
#include <utility>

#include "results/hdf5_file.hpp"
#include "results/kept_command.hpp"
#include "results/summary_file.hpp"

namespace pawl {
namespace {

constexpr int kRemarksShown = 10;
constexpr double kWorthSyncing = 1;  // seconds of work

}  // namespace

void Output::log(std::string_view lines) {
  if (folder_ == nullptr) return;
  log_ += lines;
  if (!lines.ends_with('\n')) log_ += '\n';
}

void Output::print(std::string_view line) {
  showTransient("");
  console_.out << line << '\n';
  log(line);
}

void Output::note(std::string_view topic, std::string_view text) {
  const int count = ++remarks_[std::string(topic)];
  if (count <= kRemarksShown) log(text);
  if (count == kRemarksShown + 1) log(fmt::format("(further remarks on {} are left out)", topic));
}

void Output::warn(std::string_view topic, Place place, std::string_view text) {
  ++outcome.warnings;
  const int count = ++remarks_[std::string(topic)];
  if (count <= kRemarksShown) complain(diagnostic(place, "warning", text));
  if (count == kRemarksShown + 1)
    complain(diagnostic({}, "warning", fmt::format("further warnings on {} are only counted", topic)));
}

void Output::complain(std::string_view report) {
  showTransient("");
  console_.out.flush();
  console_.err << report << std::flush;
  log(report);
}

void Output::event(const Event& event, const Model& model) {
  const std::string place =
      event.place ? fmt::format("{},{},{}", event.place->x, event.place->y, event.place->z) : ",,";
  events_.pending += fmt::format("{},{},{},{},{},{}\n", event.time, event.kind, csvName(model, event.subject),
                                 csvName(model, event.other), place, event.value);
}

void Output::addContacts(std::string_view rows) {
  constexpr size_t kMostPending = 1U << 20U;  // bytes
  contacts_.pending += rows;
  if (isOpen_ && contacts_.pending.size() > kMostPending) timeWriting([&] { contacts_.flush(*folder_); });
}

void Output::showTransient(std::string_view text) {
  if (!std::exchange(hasTransient_, !text.empty()) && text.empty()) return;
  console_.err << '\r' << text << "\x1b[K" << std::flush;
}

void Output::open() {
  if (isOpen_ || folder_ == nullptr) return;
  if (const auto aside = folder_->claim()) log(describeMove(*aside));
  if (furnish) furnish();
  isOpen_ = true;
  flushText();
}

void Output::reopen(const std::filesystem::path& from) {
  if (folder_ == nullptr) return;
  open();
  for (GrowingTable* table : {&events_, &contacts_}) {
    if (table->cutBack(*folder_, from)) continue;
    warn("events", {},
         fmt::format("{} has lost rows since the checkpoint, and they cannot be made again", table->file));
  }
}

double Output::timeWriting(const std::function<void()>& write) {
  const double began = secondsInSitting();
  write();
  const double took = secondsInSitting() - began;
  writingSeconds_ += took;
  return took;
}

void Output::flushText() {
  console_.out.flush();
  if (!log_.empty()) folder_->append(kLogFile, std::exchange(log_, {}));
  events_.flush(*folder_), contacts_.flush(*folder_);
}

void Output::commitIfDue() {
  const double now = secondsInSitting();
  if (isOpen_ && now >= nextCommit_) commit(secondsSinceStart() > kWorthSyncing);
}

void Output::commit(bool isDurable) {
  const double took = timeWriting([&] {
    flushText();
    if (isDurable) folder_->sync(kEventFile);
    if (isDurable && hasContacts()) folder_->sync(kContactFile);
    folder_->replace(kSeriesFile, isDurable, [&](const auto& draft) { writeHdf5(draft, outcome); });
  });
  nextCommit_ = secondsInSitting() + std::max(1.0, 50 * took);
}

void Output::finish(Status status) {
  showTransient("");
  outcome.status = status;
  if (!isOpen_) return;
  const bool isDurable = secondsSinceStart() > kWorthSyncing;
  commit(isDurable);
  folder_->replace(kSummaryFile, isDurable, summaryOf(outcome));  // last, so that it vouches for the others
}

}  // namespace pawl

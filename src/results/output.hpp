#pragma once

#include <chrono>
#include <iosfwd>
#include <map>
#include <string>
#include <string_view>

#include "results/growing_table.hpp"
#include "results/outcome.hpp"
#include "results/output_folder.hpp"
#include "solver/observer.hpp"

namespace pawl {

/// Where text for the user goes.
struct Console {
  std::ostream &out, &err;
  bool isQuiet = false;     // no progress and no closing line
  bool isTerminal = false;  // progress may redraw its line
};

/// Everything that a macro puts out: to the console, and into its folder.
///
/// The folder is not touched until `open`, so a macro that is refused before its first run leaves earlier results be.
class Output {
 public:
  /// Without a folder, as for `pawl check`, only the console is written.
  Output(Console console, OutputFolder* folder) : console_(console), folder_(folder) {}

  Outcome outcome;

  const Console& console() const { return console_; }
  /// Of this process alone, and with those before it, if it has resumed a run.
  double secondsInSitting() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }
  double secondsSinceStart() const { return earlierSeconds_ + secondsInSitting(); }
  double writingSeconds() const { return writingSeconds_; }
  /// Returns the seconds that it took.
  double timeWriting(const std::function<void()>& write);

  void log(std::string_view lines);
  void print(std::string_view line);
  /// Remarks on one topic are shown only the first few times.
  void note(std::string_view topic, std::string_view text);
  void warn(std::string_view topic, Place place, std::string_view text);
  /// To standard error and the log.
  void complain(std::string_view report);
  void event(const Event& event, const Model& model);
  /// Whole lines for contacts.csv, which exists only if there are any.
  void addContacts(std::string_view rows);
  bool hasContacts() const { return contacts_.isBegun(); }
  /// A line on a terminal that the next output overwrites.
  void showTransient(std::string_view text);

  /// Called by `open` once the folder is its own, to put the inputs there.
  std::function<void()> furnish;
  /// Null if there is none.
  const OutputFolder* folder() const { return folder_; }

  void open();
  /// Goes on with the tables in the folder `from`, as far as they had got at the checkpoint that was loaded.
  void reopen(const std::filesystem::path& from);
  bool isOpen() const { return isOpen_; }
  /// Commits what there is to the disk, if that is due: about once a second, or as keeps it under 2% of the time.
  void commitIfDue();
  void commit(bool isDurable);
  void finish(Status status);
  void keep(Archive& archive);

 private:
  void flushText();

  Console console_;
  OutputFolder* folder_;
  bool isOpen_ = false, hasTransient_ = false;
  std::string log_;  // not yet on the disk
  GrowingTable events_{kEventFile, "time,event,subject,other,x,y,z,value\n"}, contacts_{kContactFile};
  std::map<std::string, int, std::less<>> remarks_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double nextCommit_ = 0.1, writingSeconds_ = 0, earlierSeconds_ = 0;
};

}  // namespace pawl

#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "batch/answer.hpp"
#include "batch/sweep_folder.hpp"

namespace pawl {

/// The answers of this task and of all others, past and present, by the request that each one answers.
class AnswerBook {
 public:
  explicit AnswerBook(const SweepFolder& folder) : folder_(folder), writer_(folder.newJournal()) {}

  /// Null if there is none yet.
  const Answer* find(const std::string& request) const;
  void add(const std::string& request, const Answer& answer);
  /// Lets other machines see what was added.
  void publish() { writer_.sync(); }
  /// Takes in what the journals have gained.
  void read();

  /// Two tasks may have run one case, and only one have passed its time limit. All tasks then settle on the same
  /// answer. This tells that one which was found before has been replaced, and the second also forgets that.
  bool isRevised() const { return isRevised_; }
  bool takeRevision() { return std::exchange(isRevised_, false); }

 private:
  void note(const std::string& request, std::string_view packed);

  const SweepFolder& folder_;
  JournalWriter writer_;
  uint64_t written_ = 0;
  std::map<std::string, Answer> answers_;
  struct Bookmark {
    std::streamoff size = 0;
    uint64_t records = 0;
  };
  std::map<std::filesystem::path, Bookmark> bookmarks_;
  bool isRevised_ = false;
};

}  // namespace pawl

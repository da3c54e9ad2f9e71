#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "results/output.hpp"

namespace pawl {

/// Chooses the contacts that go into contacts.csv, and writes their rows.
class ContactLog {
 public:
  static constexpr uint64_t kUsualRows = 1'000'000;  // a spreadsheet holds 2^20

  /// What one LOG CONTACTS asks for.
  struct Request {
    Place place;
    Item subject, other;
    double start, end;
    uint64_t every;  // cycles

    bool isDue(const State& now) const { return now.time >= start && now.time <= end && now.cycles % every == 0; }
  };

  uint64_t mostRows = kUsualRows;

  /// Without a folder, as in a sweep, it does nothing.
  void add(const Request& request, Output& output);
  void end() { requests_.clear(); }

  /// Every contact that is asked for has a body in one of these.
  std::vector<Item> watchedItems() const;
  bool isDue(const State& now) const {
    return !requests_.empty() && now.cycles >= nextCycle_ &&
           std::ranges::any_of(requests_, [&](const Request& one) { return one.isDue(now); });
  }
  /// Leaves out those that no request is for. At `mostRows` it warns and ends.
  void write(const Snapshot& now, std::span<const ContactRecord> contacts, Output& output);
  void keep(Archive& archive);

 private:
  std::vector<Request> requests_;
  uint64_t rows_ = 0;
  uint64_t nextCycle_ = 0;  // the last cycle of a run, or of a leg of one, comes again as the first of the next
};

}  // namespace pawl

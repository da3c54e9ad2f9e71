#include "base/error.hpp"

namespace pawl {

std::string diagnostic(Place place, std::string_view severity, std::string_view message) {
  if (place.source == nullptr) return fmt::format("pawl: {}: {}\n", severity, message);
  return fmt::format("{}: {}: {}\n{}", place.where(), severity, message, place.excerpt());
}

Error::Error(Status status, Place place, std::string message)
    : status_(status),
      isPlaced_(place.source != nullptr),
      message_(std::move(message)),
      report_(diagnostic(place, "error", message_)) {}

void Error::placeAt(Place place) {
  if (isPlaced_) return;
  report_.replace(0, diagnostic({}, "error", message_).size(), diagnostic(place, "error", message_));
  isPlaced_ = place.source != nullptr;
}

void Error::addNote(Place place, std::string_view note) {
  constexpr int kMost = 12;  // a runaway recursion has thousands
  if (++notes_ <= kMost) report_ += fmt::format("{}: note: {}\n", place.where(), note);
  if (notes_ == kMost + 1) report_ += "  (and further calls)\n";
}

void ErrorList::add(const Error& error) {
  constexpr int kMost = 20;
  if (count_ == 0) all_ = error;
  if (count_ > 0 && count_ < kMost && all_) all_->append(error);
  if (++count_ >= kMost) throwIfAny();
}

void ErrorList::throwIfAny() const {
  if (all_) throw Error(*all_);
}

}  // namespace pawl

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
  if (!isPlaced_) *this = Error(status_, place, message_);
}

void Error::addNote(Place place, std::string_view note) {
  report_ += fmt::format("{}: note: {}\n", place.source != nullptr ? place.where() : "pawl", note);
}

}  // namespace pawl

#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/source.hpp"

namespace pawl {

/// The exit status of the program.
enum class Status : uint8_t { Done = 0, ExpectationFailed = 1, BadInput = 2, SimulationFailed = 3, Stopped = 4 };

/// "file:line:column: severity: message", then the source line with a caret. A Place may be empty.
std::string diagnostic(Place place, std::string_view severity, std::string_view message);

/// What ends a command early. The message says what is wrong, then, after a semicolon, what to do about it.
/// Code that knows no place leaves it out, and the interpreter supplies that of the statement.
class Error : public std::exception {
 public:
  template <class... Values>
  explicit Error(fmt::format_string<Values...> format, Values&&... values)
      : Error(Status::BadInput, {}, fmt::format(format, std::forward<Values>(values)...)) {}

  template <class... Values>
  Error(Place place, fmt::format_string<Values...> format, Values&&... values)
      : Error(Status::BadInput, place, fmt::format(format, std::forward<Values>(values)...)) {}

  template <class... Values>
  Error(Status status, fmt::format_string<Values...> format, Values&&... values)
      : Error(status, {}, fmt::format(format, std::forward<Values>(values)...)) {}

  Status status() const { return status_; }
  const std::string& message() const { return message_; }
  /// The whole report, ready for standard error. It holds no reference to a Source.
  const char* what() const noexcept override { return report_.c_str(); }

  /// Gives the error a place, unless it has one.
  void placeAt(Place place);
  void addNote(Place place, std::string_view note);
  /// Reports `other` together with this one.
  void append(const Error& other) { report_ += other.report_; }

 private:
  Error(Status status, Place place, std::string message);

  Status status_;
  bool isPlaced_;
  int notes_ = 0;
  std::string message_, report_;
};

/// Gathers the errors of steps that do not depend on each other, so that the user can mend them in one go.
class ErrorList {
 public:
  template <class Step>
  void attempt(Step step) {
    try {
      step();
    } catch (const Error& error) {
      add(error);
    }
  }

  /// Throws once there are twenty.
  void add(const Error& error);
  bool isEmpty() const { return count_ == 0; }
  void throwIfAny() const;

 private:
  std::optional<Error> all_;
  int count_ = 0;
};

}  // namespace pawl

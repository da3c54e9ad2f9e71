#pragma once

#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <system_error>
#include <utility>

namespace pawl {

/// Throws a std::system_error if a system call has failed.
template <class Result>
Result checkCall(Result result) {
  if (result < 0) throw std::system_error(errno, std::generic_category());
  return result;
}

/// Owns an open file or pipe.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int opened) : number_(checkCall(opened)) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  int number() const { return number_; }
  bool isOpen() const { return number_ >= 0; }

  void writeAll(std::string_view bytes) const {
    while (!bytes.empty()) bytes.remove_prefix(checkCall(write(number_, bytes.data(), bytes.size())));
  }

 private:
  int number_ = -1;
};

}  // namespace pawl

#pragma once

// Values as bytes, for pipes and journals. Numbers keep their bits.

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.hpp"

namespace pawl {

template <class T>
concept Plain = std::is_trivially_copyable_v<T> && !std::is_convertible_v<T, std::string_view>;

/// Appends each value that it is called with. A type of several fields needs a `forEachField(value, visit)`.
class Packer {
 public:
  std::string bytes;

  template <class... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

 private:
  template <class T>
  void put(const T& value) {
    if constexpr (Plain<T>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.size(); }) {
      put(uint64_t{value.size()});
      if constexpr (Plain<typename T::value_type>) {
        bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof(value[0]));
      } else {
        for (const auto& element : value) put(element);
      }
    } else {
      forEachField(value, *this);
    }
  }
};

/// Reads them back, in the same order.
class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  template <class... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }

 private:
  void require(uint64_t size) const {
    if (size > rest_.size()) throw Error("a stored case cannot be read; run the command anew, with --overwrite");
  }

  void copyTo(void* place, size_t size) {
    require(size);
    if (size > 0) std::memcpy(place, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  template <class T>
  void take(T& value) {
    if constexpr (Plain<T>) {
      copyTo(&value, sizeof value);
    } else if constexpr (requires { value.size(); }) {
      uint64_t count = 0;
      take(count);
      require(count);
      value.resize(count);
      if constexpr (Plain<typename T::value_type>) {
        copyTo(value.data(), count * sizeof(value[0]));
      } else {
        for (auto& element : value) take(element);
      }
    } else {
      forEachField(value, *this);
    }
  }

  std::string_view rest_;
};

template <class... Values>
std::string pack(const Values&... values) {
  Packer packer;
  packer(values...);
  return std::move(packer.bytes);
}

template <class T>
T unpack(std::string_view bytes) {
  T value{};
  Unpacker{bytes}(value);
  return value;
}

}  // namespace pawl

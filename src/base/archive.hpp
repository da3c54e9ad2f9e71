#pragma once

// Saving and loading by named fields. One function, `keep`, lists a type's fields for both directions:
//
//   void keep(Archive& archive, Marker& marker) { archive("name", marker.name)("body", marker.body); }
//
// A class may have it as a member instead. Each path of names, such as model.markers.body, is one column, to which
// every element of a list adds its value. A column that a file lacks leaves its field as it is, so adding a field needs
// no migration if its default is right. Enumerations are stored as numbers, so they may only be added to at the end.
// `keep` is found by its arguments, so one that is private to a file goes in an *inline* unnamed namespace.

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/dimension.hpp"
#include "base/error.hpp"
#include "base/item.hpp"
#include "base/keeper.hpp"
#include "base/random.hpp"
#include "base/source.hpp"
#include "base/tensor.hpp"

namespace pawl {

class Routine;

/// Where an archive's columns lie.
class Shelf {
 public:
  enum class Type : uint8_t { Number, Whole, Character };  // double, int64_t, char

  virtual ~Shelf() = default;
  virtual void close() = 0;
  virtual bool isForLoading() const = 0;
  virtual void append(const std::string& column, Type type, std::span<const std::byte> values) = 0;
  /// Fills `into` from the byte `from` on, and returns how many there were. Nothing if there is no such column.
  virtual std::optional<size_t> fetch(const std::string& column, Type type, size_t from, std::span<std::byte> into) = 0;
  /// For when what was loaded makes no sense, for this reason.
  virtual Error refusal(std::string_view why) const = 0;
};

class Archive {
 public:
  explicit Archive(Shelf& shelf);
  Archive(const Archive&) = delete;
  Archive& operator=(const Archive&) = delete;
  ~Archive();

  std::vector<const Source*> sources;  // that places may be in
  std::function<std::shared_ptr<const Routine>(std::string_view kind)> loadRoutine;

  bool isLoading() const { return isLoading_; }
  /// After saving.
  void flush();
  /// After loading, by whoever goes on for long: it frees the file and the memory.
  void close();
  [[noreturn]] void refuse(std::string_view why) const { throw shelf_.refusal(why); }

  template <class T>
  Archive& operator()(const char* name, T& value);
  template <class T>
  void here(T& value);
  /// Puts the fields that `body` lists under a name.
  template <class Body>
  void within(const char* name, Body body) {
    Column* outer = std::exchange(here_, enter(name));
    body();
    here_ = outer;
  }

  /// Stores the names of a table's rows, so that `row` survives a change in their order.
  void dictionary(const char* table, std::vector<std::string> names);
  Archive& row(const char* name, std::string_view table, uint32_t& index);

  /// What several point to is stored once. `load` reads and returns a new one, and `save` writes it.
  template <class T, class Load, class Save>
  void shared(std::shared_ptr<const T>& pointer, Load load, Save save);

  void value(double& number) { transfer(Shelf::Type::Number, &number, sizeof number); }
  void value(int64_t& whole) { transfer(Shelf::Type::Whole, &whole, sizeof whole); }
  void value(std::string& text);
  /// Saves a list's length, or loads and returns it.
  size_t length(size_t count);

 private:
  struct Column;

  Column* enter(const char* name);
  void transfer(Shelf::Type type, void* data, size_t size);
  void flush(Column& column);

  Shelf& shelf_;
  bool isLoading_;
  std::unique_ptr<Column> root_;
  Column* here_;
  std::map<std::string, std::vector<uint32_t>, std::less<>> rows_;  // by table and saved row: the present one
  std::map<const void*, int64_t> numbers_;                          // of what is shared
  std::vector<std::shared_ptr<const void>> loaded_;
};

void keep(Archive& archive, Place& place);
inline void keep(Archive& archive, Vec3& v) { archive.value(v.x), archive.value(v.y), archive.value(v.z); }
inline void keep(Archive& archive, Rotation& turn) { archive.value(turn.w), keep(archive, turn.v); }
inline void keep(Archive& archive, Tensor& t) { archive("diagonal", t.diagonal)("products", t.products); }
inline void keep(Archive& archive, Item& item) { archive("kind", item.kind)("id", item.id); }
inline void keep(Archive& archive, Dimension& dimension) { archive.here(dimension.bits); }
inline void keep(Archive& archive, Random& random) { archive.here(random.state); }

template <class First, class Second>
void keep(Archive& archive, std::pair<First, Second>& pair) {
  archive("first", pair.first)("second", pair.second);
}

template <class T>
void keep(Archive& archive, std::optional<T>& optional) {
  if (archive.length(optional ? 1 : 0) == 0) {
    optional.reset();
  } else {
    archive.here(optional ? *optional : optional.emplace());
  }
}

/// An array, a vector or a deque.
template <std::ranges::random_access_range List>
void keep(Archive& archive, List& list) {
  if constexpr (requires { list.resize(0); }) list.resize(archive.length(list.size()));
  for (auto& element : list) archive.here(element);
}

/// A set or a map. Entries that it has already stay where they are.
template <class Lookup>
  requires requires { typename Lookup::key_type; }
void keep(Archive& archive, Lookup& lookup) {
  constexpr bool kIsMap = requires { typename Lookup::mapped_type; };
  auto entry = lookup.begin();
  for (size_t count = archive.length(lookup.size()); count > 0; --count) {
    typename Lookup::key_type key{};
    if constexpr (kIsMap) {
      if (!archive.isLoading()) key = entry->first;
      archive("key", key);
      archive.here(archive.isLoading() ? lookup[key] : entry++->second);
    } else {
      if (!archive.isLoading()) key = *entry++;
      archive.here(key);
      if (archive.isLoading()) lookup.insert(key);
    }
  }
}

template <class T>
Archive& Archive::operator()(const char* name, T& value) {
  within(name, [&] { here(value); });
  return *this;
}

template <class T>
void Archive::here(T& value) {
  if constexpr (std::is_arithmetic_v<T> || std::is_enum_v<T>) {
    auto wide = static_cast<std::conditional_t<std::is_floating_point_v<T>, double, int64_t>>(value);
    this->value(wide);
    value = static_cast<T>(wide);
  } else if constexpr (std::is_same_v<T, std::string>) {
    this->value(value);
  } else if constexpr (requires { value.keep(*this); }) {
    value.keep(*this);
  } else {
    keep(*this, value);
  }
}

template <class T, class Load, class Save>
void Archive::shared(std::shared_ptr<const T>& pointer, Load load, Save save) {
  const auto fresh = static_cast<int64_t>(isLoading_ ? loaded_.size() : numbers_.size());
  int64_t number = isLoading_ || !pointer ? -1 : numbers_.try_emplace(pointer.get(), fresh).first->second;
  (*this)("number", number);
  if (number > fresh) refuse("it points to something that it does not hold");
  if (number == fresh && !isLoading_) save(*pointer);
  if (number == fresh && isLoading_) {
    loaded_.emplace_back();
    const std::shared_ptr<const T> made = load();
    loaded_[number] = made;
  }
  if (isLoading_ && number >= 0) pointer = std::static_pointer_cast<const T>(loaded_[number]);
}

/// For what `keep` alone can load.
template <class T>
void keep(Archive& archive, std::shared_ptr<const T>& pointer) {
  const auto load = [&] {
    auto made = std::make_shared<T>();
    archive.here(*made);
    return made;
  };
  archive.shared(pointer, load, [&](const T& held) { archive.here(const_cast<T&>(held)); });
}

}  // namespace pawl

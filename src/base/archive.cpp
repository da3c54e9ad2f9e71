#include "base/archive.hpp"

#include <algorithm>
#include <cstring>
#include <unordered_map>

namespace pawl {

constexpr size_t kPiece = size_t{1} << 19U;  // bytes of a column that are in memory at a time

struct Archive::Column {
  std::string_view name;
  std::string path;
  std::vector<std::unique_ptr<Column>> inner;
  size_t likeliest = 0;  // of those: fields come in the same order for every element

  Shelf::Type type{};
  std::vector<std::byte> piece;
  size_t used = 0, fetched = 0;  // in loading
  bool isMissing = false;
};

Archive::Archive(Shelf& shelf)
    : shelf_(shelf), isLoading_(shelf.isForLoading()), root_(std::make_unique<Column>()), here_(root_.get()) {}

Archive::~Archive() = default;

Archive::Column* Archive::enter(const char* name) {
  std::vector<std::unique_ptr<Column>>& inner = here_->inner;
  size_t k = here_->likeliest < inner.size() ? here_->likeliest : 0;
  if (k >= inner.size() || inner[k]->name.data() != name) {
    k = std::ranges::find(inner, std::string_view(name), &Column::name) - inner.begin();
    if (k == inner.size()) {
      inner.push_back(std::make_unique<Column>());
      inner[k]->name = name, inner[k]->path = here_->path + (here_->path.empty() ? "" : ".") + name;
    }
  }
  here_->likeliest = k + 1;
  return inner[k].get();
}

void Archive::transfer(Shelf::Type type, void* data, size_t size) {
  Column& column = *here_;
  auto* bytes = static_cast<std::byte*>(data);
  if (!isLoading_) {
    column.type = type;
    column.piece.insert(column.piece.end(), bytes, bytes + size);
    if (column.piece.size() < kPiece) return;
    shelf_.append(column.path, type, column.piece);
    column.piece.clear();
    return;
  }
  while (size > 0 && !column.isMissing) {
    if (column.used == column.piece.size()) {
      column.piece.resize(column.fetched == 0 ? kPiece / 128 : kPiece);  // most columns are short
      const std::optional<size_t> count = shelf_.fetch(column.path, type, column.fetched, column.piece);
      if (count == 0) refuse(column.path + " ends too early");
      column.piece.resize(count.value_or(0));
      column.isMissing = !count, column.used = 0, column.fetched += column.piece.size();
    }
    const size_t count = std::min(size, column.piece.size() - column.used);
    std::copy_n(column.piece.data() + column.used, count, bytes);
    column.used += count, bytes += count, size -= count;
  }
}

void Archive::value(std::string& text) {
  text.resize(length(text.size()));
  transfer(Shelf::Type::Character, text.data(), text.size());
}

size_t Archive::length(size_t count) {
  auto stored = static_cast<int64_t>(count);
  (*this)("#", stored);
  if (stored < 0) refuse("a length is negative");
  return static_cast<size_t>(stored);
}

void Archive::close() { shelf_.close(), root_->inner.clear(), loaded_.clear(); }

void Archive::flush() { flush(*root_); }

void Archive::flush(Column& column) {
  if (!column.piece.empty()) shelf_.append(column.path, column.type, std::exchange(column.piece, {}));
  for (const std::unique_ptr<Column>& inner : column.inner) flush(*inner);
}

void Archive::dictionary(const char* table, std::vector<std::string> names) {
  std::unordered_map<std::string, uint32_t> present;
  for (uint32_t k = 0; k < names.size(); ++k) present.try_emplace(names[k], k);
  (*this)(table, names);
  std::vector<uint32_t>& rows = rows_[table];
  for (const std::string& name : names) rows.push_back(present.contains(name) ? present[name] : kNone);
}

Archive& Archive::row(const char* name, std::string_view table, uint32_t& index) {
  (*this)(name, index);
  if (!isLoading_) return *this;
  const std::vector<uint32_t>& rows = rows_.find(table)->second;
  index = index < rows.size() ? rows[index] : kNone;
  if (index == kNone) refuse("it names one of the " + std::string(table) + " that the macro does not have");
  return *this;
}

void keep(Archive& archive, Place& place) {
  const std::vector<const Source*>& sources = archive.sources;
  const auto found = place.source != nullptr ? std::ranges::find(sources, place.source) : sources.end();
  int64_t file = found != sources.end() ? found - sources.begin() : -1;
  archive.value(file), archive.here(place.offset), archive.here(place.length);
  if (!archive.isLoading()) return;
  place.source = file >= 0 && file < std::ssize(sources) ? sources[file] : nullptr;
  if (place.source != nullptr && size_t{place.offset} + place.length > place.source->text().size())
    archive.refuse("it belongs to another macro");
}

}  // namespace pawl

#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace pawl {

std::string upperCase(std::string_view text);
std::string lowerCase(std::string_view text);

/// Whether two words are the same apart from letter case.
bool sameWord(std::string_view a, std::string_view b);

/// "; did you mean X?" with the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view word, std::span<const std::string_view> known);

/// "A, B or C".
std::string alternatives(std::span<const std::string_view> words);

/// The `name` of each row of a table.
template <class Rows>
std::vector<std::string_view> namesOf(const Rows& rows) {
  std::vector<std::string_view> names;
  names.reserve(rows.size());
  for (const auto& row : rows) names.emplace_back(row.name);
  return names;
}

/// The row of a table that has this `name` in any letter case, or null.
template <class Rows>
const Rows::value_type* findByName(const Rows& rows, std::string_view name) {
  for (const auto& row : rows) {
    if (sameWord(row.name, name)) return &row;
  }
  return nullptr;
}

}  // namespace pawl

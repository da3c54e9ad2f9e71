#include "batch/sweep_table.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cmath>
#include <set>

namespace pawl {
namespace {

class Headings {
 public:
  std::string line = "case";

  /// A result may share its name with a parameter, and a reader could then see only one of the two.
  void add(const std::string& name) {
    std::string unique = name;
    for (int number = 2; !taken_.insert(unique).second; ++number) unique = fmt::format("{}_{}", name, number);
    line += ',' + csvText(unique);
  }

  void add(const Fields& fields) {
    for (const Fields::Field& field : fields.all()) {
      if (field.kind == Fields::Kind::Vector) {
        for (const char* part : {".x", ".y", ".z"}) add(field.name + part);
      } else {
        add(field.name);
      }
    }
  }

 private:
  std::set<std::string> taken_{"case", "status"};
};

}  // namespace

std::string csvText(std::string_view text) {
  const size_t first = text.find_first_not_of(" \t\r\n");
  const bool isLikeFormula =
      first != std::string_view::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
  std::string cell = isLikeFormula ? "'" : "";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  // Some spreadsheets split at semicolons and tabs too.
  return text.find_first_of(",;\"\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

SweepTable::SweepTable(const std::filesystem::path& path, const Census& census)
    : census_(census), file_(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)) {
  Headings headings;
  headings.add(census.parameters);
  headings.line += ",status";
  headings.add(census.results);
  headings.add("warnings"), headings.add("reason");
  unwritten_ = headings.line + '\n';
}

void SweepTable::addCells(const Fields& fields, const std::vector<NamedDatum>& data) {
  const std::vector<const NamedDatum*> arranged = fields.arrange(data);
  for (size_t k = 0; k < arranged.size(); ++k) {
    const Fields::Kind kind = fields.all()[k].kind;
    if (kind == Fields::Kind::Text) {
      unwritten_ += ',' + csvText(textOf(arranged[k]));
      continue;
    }
    const Vec3 numbers = componentsOf(arranged[k]);
    for (int axis = 0; axis < (kind == Fields::Kind::Vector ? 3 : 1); ++axis) {
      unwritten_ += ',';
      if (!std::isnan(numbers[axis])) unwritten_ += fmt::format("{}", numbers[axis]);
    }
  }
}

void SweepTable::add(uint64_t number, const Answer& answer) {
  constexpr size_t kWorthWriting = 1 << 16;
  unwritten_ += fmt::format("{}", number);
  addCells(census_.parameters, answer.parameters);
  (unwritten_ += ',') += answer.statusWord();
  addCells(census_.results, answer.results);
  unwritten_ += fmt::format(",{},{}\n", answer.warnings, csvText(answer.reason));
  if (unwritten_.size() > kWorthWriting) finish();
}

void SweepTable::finish() {
  file_.writeAll(unwritten_);
  unwritten_.clear();
}

}  // namespace pawl

#include "language/loader.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/words.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

constexpr size_t kDeepestInclude = 64, kMostFiles = 10'000;

class Loader {
 public:
  explicit Loader(Program& program) : program_(program) {}

  std::vector<syntax::Line> lines;

  void load(const fs::path& path, Place namedAt) {
    const Place includedFrom = chain_.empty() ? Place{} : namedAt;
    const Source& source =
        program_.files.emplace_back(path.string(), readTextFile(program_.inputs->locate(path), namedAt), includedFrom);
    bytes_ += source.text().size();
    if (bytes_ > Source::kLargest || program_.files.size() > kMostFiles || chain_.size() >= kDeepestInclude) {
      throw Error(namedAt,
                  "includes are limited to {} files, {} deep, and {} MiB in all; use a PROCEDURE for what repeats",
                  kMostFiles, kDeepestInclude, Source::kLargest >> 20U);
    }
    chain_.push_back(path);
    for (syntax::Line& line : syntax::parseLines(source)) {
      if (line.kind == syntax::Line::Kind::Plain && wordsOf(line) == "INCLUDE") {
        include(line);
      } else {
        lines.push_back(std::move(line));
      }
    }
    chain_.pop_back();
  }

 private:
  void include(const syntax::Line& line) {
    if (line.arguments.size() != 1 || line.arguments[0].kind != syntax::Expr::Kind::Text || line.value || line.name) {
      throw Error(line.place, "expected INCLUDE (\"file\"), with the name written out in double quotes");
    }
    const Place quoted = line.arguments[0].token;
    const fs::path path = resolvePath(quoted.text(), *quoted.source);
    std::error_code isMissing;
    if (std::ranges::any_of(chain_, [&](const fs::path& open) { return fs::equivalent(open, path, isMissing); })) {
      throw Error(quoted, "this file is already being included, so the includes would never end; remove one of them");
    }
    if (const std::string remark = remarkOnPath(quoted); !remark.empty()) program_.remarks.push_back(remark);
    load(path, quoted);
  }

  Program& program_;
  std::vector<fs::path> chain_;
  size_t bytes_ = 0;
};

bool startsWith(const syntax::Line& line, std::string_view twoWords) {
  return line.kind == syntax::Line::Kind::Plain && wordsOf(line, 2) == twoWords;
}

}  // namespace

std::vector<syntax::Line> loadLines(const fs::path& macro, Program& program, Place mergedAt) {
  Loader loader(program);
  loader.load(macro, mergedAt);
  return std::move(loader.lines);
}

const UnitSystem& sonarUnits() { return *findByName(unitSystems(), "cm_g_us"); }

const UnitSystem* statedUnits(std::span<const syntax::Line> lines) {
  const UnitSystem* units = &sonarUnits();
  bool isFirst = true, isStated = false;
  for (const syntax::Line& line : lines) {
    if (startsWith(line, "SET UNITS")) {
      const UnitSystem* named =
          line.arguments.size() == 1 ? findByName(unitSystems(), line.arguments[0].place.text()) : nullptr;
      const bool isIncluded = line.place.source->includedFrom().source != nullptr;
      if (isFirst) {
        units = named != nullptr ? named : units;  // its row in the table reports a wrong word
        isStated = true;
      } else if (!isIncluded) {
        throw Error(line.place, "SET UNITS comes once, before any other statement; move it to the top");
      } else if (named != units) {
        throw Error(line.place,
                    "an included file is in the macro's units, {}; remove this line and give its numbers units, or use "
                    "MERGE MODEL",
                    units->name);
      }
    }
    isFirst = isFirst && startsWith(line, "BEGIN SCRIPT");
  }
  return isStated ? units : nullptr;
}

std::string wordsOf(const syntax::Line& line, size_t count) {
  std::string text;
  for (size_t k = 0; k < std::min(count, line.words.size()); ++k)
    text.append(k > 0 ? " " : "").append(line.words[k].text());
  return upperCase(text);
}

std::string remarkOnPath(Place quoted) {
  if (!hasDriveLetter(quoted.text())) return "";
  return fmt::format(R"({}: "{}" has a drive letter, so "{}" is read in its place)", quoted.where(), quoted.text(),
                     resolvePath(quoted.text(), *quoted.source).string());
}

}  // namespace pawl

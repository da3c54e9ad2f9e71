#include "language/merge_compiler.hpp"

#include <algorithm>
#include <utility>

#include "base/words.hpp"
#include "language/flow_compiler.hpp"
#include "language/loader.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;
using syntax::Expr;
using Kind = Instruction::Kind;

constexpr size_t kDeepestMerge = 64;

fs::path identityOf(const fs::path& path, const Program& program) {
  std::error_code failure;
  const fs::path real = fs::canonical(program.inputs->locate(path), failure);
  return failure ? path : real;
}

class MergeCompiler {
 public:
  MergeCompiler(Program& program, ExpressionCompiler& expressions)
      : program_(program), expressions_(expressions), chain_{identityOf(program.files[0].name(), program)} {}

  /// Gives each merge among instructions [begin, end) its file's procedure.
  void link(size_t begin, size_t end) {
    for (size_t k = begin; k < end; ++k) {
      if (program_.code[k].kind != Kind::Merge) continue;
      const uint32_t procedure = procedureOf(program_.code[k].nodes[0].constant.text);
      program_.code[k].jump = procedure;
    }
  }

 private:
  uint32_t procedureOf(Place quoted) {
    const fs::path path = resolvePath(quoted.text(), *quoted.source), identity = identityOf(path, program_);
    if (std::ranges::count(chain_, identity) > 0) {
      throw Error(quoted, "this file would merge itself, so the merges would never end; remove one of them");
    }
    if (chain_.size() > kDeepestMerge)
      throw Error(quoted, "merges may nest at most {} deep; merge some side by side", kDeepestMerge);
    if (const std::string remark = remarkOnPath(quoted); !remark.empty()) program_.remarks.push_back(remark);
    if (const auto known = compiled_.find(identity); known != compiled_.end()) return known->second;

    const size_t filesBefore = program_.files.size();
    chain_.push_back(identity);
    try {
      compiled_[identity] = compileFile(path, quoted);
    } catch (Error& error) {
      if (program_.files.size() > filesBefore) error.addNote(quoted, "merged from here");
      throw;
    }
    chain_.pop_back();
    return compiled_[identity];
  }

  uint32_t compileFile(const fs::path& path, Place quoted) {
    std::vector<syntax::Line> lines = loadLines(path, program_, quoted);
    const UnitSystem* stated = statedUnits(lines);
    FileScope file{stated != nullptr ? stated : &sonarUnits(), {}, expressions_.file.mergedFrom};
    file.mergedFrom.insert(file.mergedFrom.begin(), quoted);
    program_.remarks.push_back(fmt::format("Merged file {} is in {}{}", path.string(), file.units->name,
                                           stated != nullptr ? "" : ", as it has no SET UNITS"));
    Procedure procedure{.name = path.filename().string(), .place = quoted, .units = file.units};
    FileScope host = std::exchange(expressions_.file, std::move(file));

    program_.code.push_back({Kind::Jump, quoted});
    procedure.begin = static_cast<uint32_t>(program_.code.size());
    ErrorList errors;
    FlowCompiler(program_, expressions_, errors).compile(lines);
    errors.throwIfAny();
    program_.code.push_back({Kind::Return, quoted});
    procedure.end = program_.code[procedure.begin - 1].jump = static_cast<uint32_t>(program_.code.size());

    link(procedure.begin, procedure.end);
    expressions_.file = std::move(host);
    program_.procedures.push_back(std::move(procedure));
    return static_cast<uint32_t>(program_.procedures.size() - 1);
  }

  Program& program_;
  ExpressionCompiler& expressions_;
  std::vector<fs::path> chain_;
  std::map<fs::path, uint32_t> compiled_;
};

}  // namespace

bool isMergeName(Place key) { return sameWord(key.text(), "NAME"); }

std::vector<Node> compileMergeArguments(const syntax::Line& line, ExpressionCompiler& expressions) {
  const std::span<const Expr> arguments = line.arguments;
  if (line.words.size() != 2 || line.name || line.value || arguments.empty() || arguments[0].kind != Expr::Kind::Text) {
    throw Error(line.place, "expected MERGE MODEL (\"file\", options), with the file written out in double quotes");
  }
  std::vector<Node> nodes{expressions.compile(arguments[0])};
  for (const Expr& option : arguments.subspan(1)) {
    if (option.kind != Expr::Kind::Option) {
      throw Error(option.place, "expected NAME = name, or one of the file's parameters as parameter = value");
    }
    const Expr &key = option.operands[0], &value = option.operands[1];
    const auto isSameKey = [&](const Expr& other) {
      return sameWord(other.operands[0].place.text(), key.place.text());
    };
    if (std::any_of(&arguments[1], &option, isSameKey))
      throw Error(key.place, "{} is given twice; remove one", key.place.text());
    nodes.push_back(expressions.compileOwn(key));
    nodes.push_back(isMergeName(key.place) ? expressions.compileDeclared(value) : expressions.compile(value));
  }
  return nodes;
}

void compileMerges(Program& program, ExpressionCompiler& expressions) {
  MergeCompiler(program, expressions).link(0, program.code.size());
}

}  // namespace pawl

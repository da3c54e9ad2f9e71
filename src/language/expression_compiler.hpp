#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "grammar/syntax.hpp"
#include "language/program.hpp"

namespace pawl {

struct Probe;

/// The words that mean something only inside one procedure or function.
struct LexicalScope {
  std::vector<Symbol> names;
  size_t arguments = 0;  // the first of the names
  bool isFunction = false;
};

/// What the main macro and each merged file have for themselves.
struct FileScope {
  const UnitSystem* units;
  std::map<std::string, uint32_t> functions;  // the user's, by their names in upper case
  std::vector<Place> mergedFrom;              // the innermost merge first
  std::set<std::string> curves;               // the words that its CREATE CURVEs name, in upper case
  bool mayHaveCurves = false;                 // by other names too
};

/// Resolves words and units, and works out whatever is constant.
class ExpressionCompiler {
 public:
  explicit ExpressionCompiler(Program& program) : file{program.units}, program_(program) {}

  LexicalScope scope;
  FileScope file;

  Node compile(const syntax::Expr& expr);
  /// For a name that a statement gives a value, or may pass on to one that does.
  Node compileDeclared(const syntax::Expr& expr);
  /// The same, but no local of a procedure's stands for it, other than an argument.
  Node compileGlobal(const syntax::Expr& expr);
  /// For a name inside a subsystem that the statement opens, which no local stands for.
  Node compileOwn(const syntax::Expr& expr);
  /// For the name of a series, a track or a result.
  Node compileLabel(const syntax::Expr& expr);
  /// For an argument that names a function of one number, or a curve: its call on the abscissa.
  Node compileFunction(const syntax::Expr& expr, bool takesTwo = false);

  /// Throws for a reserved word.
  Symbol symbolOf(Place word);
  /// Adds an error for each word that is read but that no statement anywhere gives a value.
  void checkNames(ErrorList& errors) const;

 private:
  enum class Use : uint8_t { Read, Declare, Label };

  struct Reading {
    Place place;
    bool followsDot;
    bool isCalled = false;
    std::vector<Place> mergedFrom;
  };

  void noteUse(Symbol symbol, Use use, Place place, bool followsDot);
  Node component(const syntax::Expr& expr);
  Node probe(const Probe& row, const syntax::Expr& expr);
  Node name(const syntax::Expr& expr, Use use, size_t visibleNames);
  Node literal(const syntax::Expr& expr);
  Node word(const syntax::Expr& expr);
  Node call(const syntax::Expr& expr);
  Node curveCall(const syntax::Expr& curve, Node x, Place place);
  std::string unknownFunction(std::string_view word) const;
  Node combine(Op op, uint32_t index, const syntax::Expr& expr);

  Program& program_;
  std::map<Symbol, Reading> firstRead_;
  std::vector<bool> isDeclared_;
  std::map<std::string, Unit, std::less<>> units_;
};

/// The words that no macro may use as a name.
std::span<const std::string_view> reservedWords();

bool isNameLike(const syntax::Expr& expr);

}  // namespace pawl

#include "language/plugin_runs.hpp"

#include "base/words.hpp"
#include "language/expression_compiler.hpp"
#include "language/session.hpp"
#include "plugin/plugins.hpp"

namespace pawl {
namespace {

using syntax::Expr;

/// Reads a name that a plug-in gives, as the main macro would at its top level.
class FullName {
 public:
  FullName(Session& session, std::string_view text)
      : session_(session), text_(text), outer_(std::exchange(session.variables.context, {})) {}
  FullName(const FullName&) = delete;
  FullName& operator=(const FullName&) = delete;
  ~FullName() { session_.variables.context = outer_; }

  Value value() {
    const Source source("plug-in", std::string(text_));
    return session_.evaluator.freeze(nodeOf(parse(source))).constant;  // which leaves a STATE as its item
  }

 private:
  [[noreturn]] void refuseForm() const {
    throw Error("\"{}\" is no name; write one such as ball, ball[3] or bogie[1].frame", text_);
  }

  Expr parse(const Source& source) const {
    try {
      return syntax::parseExpression(source);
    } catch (const Error&) {
      refuseForm();
    }
  }

  /// The program's words are fixed by now, and one that is not among them has no value.
  Symbol symbolOf(std::string_view word) const {
    const Symbols& symbols = session_.program.symbols;
    for (Symbol symbol = 0; symbol < symbols.size(); ++symbol) {
      if (sameWord(symbols[symbol], word)) return symbol;
    }
    std::set<std::string_view> known;
    session_.variables.forEachName([&](const Name& name) { known.insert(symbols[name.symbol]); });
    const std::string hint = suggestion(word, std::vector(known.begin(), known.end()));
    throw Error("the macro has no {}{}", text_, hint.empty() ? "; set or create it before the RUN" : hint);
  }

  double indexOf(const Expr& expr) const {
    if (expr.kind == Expr::Kind::Operator && expr.token.text() == "-" && expr.operands.size() == 1)
      return -indexOf(expr.operands[0]);
    if (expr.kind != Expr::Kind::Number) refuseForm();
    return expr.number;
  }

  Node nodeOf(const Expr& expr) const {
    if (expr.kind == Expr::Kind::Word) return {Op::Global, 1, 0, symbolOf(expr.token.text())};
    if (expr.kind != Expr::Kind::Index && expr.kind != Expr::Kind::Component) refuseForm();
    Node node{.op = Op::Indexed, .depth = expr.depth, .operands = {nodeOf(expr.operands[0])}};
    if (expr.kind == Expr::Kind::Component) node.op = Op::Member, node.symbol = symbolOf(expr.token.text());
    for (const Expr& index : std::span(expr.operands).subspan(1))
      node.operands.push_back({.constant = Value(indexOf(index))});
    return node;
  }

  Session& session_;
  std::string_view text_;
  Context outer_;
};

}  // namespace

void loadPlugins(std::span<const std::filesystem::path> files, Program& program) {
  if (files.empty()) return;
  const auto remark = [&program](std::string_view line) { program.remarks.emplace_back(line); };
  program.plugins = std::make_shared<Plugins>(PluginCommons{*program.units, reservedWords(), describeKinds, remark});
  for (const std::filesystem::path& file : files) program.plugins->load(program.inputs->locate(file));
}

std::string describePlugins(const Program& program) { return program.plugins ? program.plugins->description() : ""; }

void startPlugins(Session& session, bool isCheck) {
  Plugins* plugins = session.program.plugins.get();
  if (plugins == nullptr) return;
  plugins->commons.log = [output = session.output](std::string_view line) { output->log(line); };
  const auto find = [&](std::string_view name) { return FullName(session, name).value(); };
  plugins->start(session.model, session.state, find, isCheck);
}

Extension* pluginExtension(const Session& session) {
  return session.program.plugins && !session.isRehearsal() ? session.program.plugins->extension() : nullptr;
}

void finishPlugins(Session& session, Place run) {
  if (!session.program.plugins) return;
  const Extension::Reply reply = session.program.plugins->finish(session.model, session.state);
  session.areForcesStale |= reply.hasSetCells;
  if (reply.halts) {
    session.output->event({.time = session.state.time, .kind = "halt", .value = static_cast<double>(run.line())},
                          session.model);
  }
}

}  // namespace pawl

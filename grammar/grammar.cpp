// The grammar of one logical line. It never backtracks over an action: once a choice is made, the rest is needed.

#include <boost/spirit/home/x3.hpp>
#include <functional>

#include "base/error.hpp"
#include "base/words.hpp"
#include "grammar/builder.hpp"
#include "grammar/logical_lines.hpp"
#include "grammar/syntax.hpp"

namespace pawl::syntax {
namespace rules {
namespace {

namespace x3 = boost::spirit::x3;
using x3::eps, x3::lexeme, x3::lit;
using Kind = Expr::Kind;

Builder& builderOf(const auto& context) { return x3::get<Builder>(context).get(); }

/// Calls act(builder, the text that `parser` matched).
auto on(const auto& parser, const auto& act) {
  return x3::omit[x3::raw[parser][([act](auto& context) {
    const auto& range = x3::_attr(context);
    std::invoke(act, builderOf(context), std::string_view(range.begin(), range.end()));
  })]];
}

/// Calls act(builder, arguments...) here.
auto then(const auto& act, auto... arguments) {
  return eps[([=](auto& context) { std::invoke(act, builderOf(context), arguments...); })];
}

auto need(const auto& parser, const char* what) {
  return parser | eps[([what](auto& context) {
           const auto rest = x3::_where(context);
           builderOf(context).expected(what, {rest.begin(), rest.end()});
         })];
}

auto leaf(const auto& parser, Kind kind) {
  return on(parser, [kind](Builder& builder, std::string_view token) { builder.leaf(kind, token); });
}

auto nested(const auto& parser) {
  const auto descend = [](auto& context) { builderOf(context).descend(x3::_where(context).begin()); };
  return eps[descend] >> parser >> then(&Builder::ascend);
}

// NOLINTBEGIN(readability-identifier-naming): rules read as a grammar, and Spirit's macro wants the suffix _def.
// Character sets, since the standard classes are not defined for the bytes of UTF-8.
const auto blank = x3::char_(" \t");
const auto digits = +x3::char_('0', '9');
const auto wordCharacter = x3::char_("a-zA-Z0-9_");
const auto word = lexeme[x3::char_("a-zA-Z_") >> *wordCharacter];

auto keyword(const char* text) {
  const auto isIt = [text](auto& context) {
    x3::_pass(context) = sameWord(text, {x3::_attr(context).begin(), x3::_attr(context).end()});
  };
  return x3::omit[x3::raw[word][isIt]];
}

const x3::rule<class Expression> expression;
const x3::rule<class Negation> negation;
const x3::rule<class Sum> sum;
const x3::rule<class Signed> signedValue;
const x3::rule<class Operand> operand;
const x3::rule<class NameTail> nameTail;
const x3::rule<class List> list;
const x3::rule<class Statement> statement;

auto infix(const auto& sign, const auto& right) {
  return on(sign, &Builder::hold) >> right >> then(&Builder::apply, 2);
}
auto prefix(const auto& sign, const auto& right) {
  return on(sign, &Builder::hold) >> right >> then(&Builder::apply, 1);
}

const auto numeral =
    lexeme[((digits >> -('.' >> -digits)) | ('.' >> digits)) >> -(x3::char_("eE") >> -x3::char_("-+") >> digits)];
const auto number = on(numeral, &Builder::number) >> -on(lexeme['[' >> *~x3::char_(']') >> ']'], &Builder::unit);
const auto text = leaf(lexeme['"' >> *~x3::char_('"') >> '"'], Kind::Text);
const auto component = '.' >> need(on(word, &Builder::component), "X, Y, Z, ABS or a name");
const auto call = on('(', &Builder::open) >> (&lit(')') | list) >> need(on(')', &Builder::closeCall), ", or )");
const auto index = on('[', &Builder::open) >> list >> need(on(']', &Builder::closeIndex), ", or ]");
const auto group = on('(', &Builder::open) >> list >> need(on(')', &Builder::closeGroup), ", or )");
const auto nameTail_def = *(index | component);
const auto named = leaf(word, Kind::Word) >> ((component >> (call | nameTail)) | call | nameTail);

const auto operand_def = need(number | text | group | named, "a value") >> *component;
const auto signedValue_def = nested(prefix(x3::char_("-+"), signedValue) | (operand >> -infix('^', signedValue)));
const auto product = signedValue >> *infix(x3::char_("*/"), signedValue);
const auto sum_def = product >> *infix(x3::char_("-+"), product);
const auto comparison = sum >> -infix(lit("==") | "!=" | "<=" | ">=" | '<' | '>', sum);
const auto negation_def = prefix(keyword("NOT"), nested(negation)) | comparison;
const auto conjunction = negation >> *infix(keyword("AND"), negation);
const auto expression_def = conjunction >> *infix(keyword("OR"), conjunction);
const auto list_def = expression % ',';

const auto argument = expression >> -('=' >> expression >> then(&Builder::option));
const auto plain = need(+on(word, &Builder::lineWord), "a statement") >>
                   -(&(lit('[') | '.') >> then(&Builder::startLineName) >> nameTail >>
                     then(&Builder::finishLineName)) >>
                   -('(' >> (&lit(')') | (argument % ',')) >> need(lit(')'), ", or )") >>
                     then(&Builder::lineArguments)) >>
                   -('=' >> expression >> then(&Builder::lineValue));
const auto counted = keyword("FOR") >> then(&Builder::setKind, Line::Kind::For) >>
                     need(on(word, &Builder::lineWord), "a variable") >> need(lit('='), "=") >> expression >>
                     need(keyword("TO"), "TO") >> expression >> -(keyword("STEP") >> expression);

auto conditional(const auto& opening, Line::Kind kind) {
  return opening >> then(&Builder::setKind, kind) >> expression >> then(&Builder::lineValue);
}

const auto statement_def = counted | conditional(keyword("WHILE"), Line::Kind::While) |
                           conditional(keyword("IF"), Line::Kind::If) | conditional(keyword("WHEN"), Line::Kind::When) |
                           conditional(keyword("ELSE") >> keyword("IF"), Line::Kind::ElseIf) | plain;
// NOLINTEND(readability-identifier-naming)

BOOST_SPIRIT_DEFINE(expression, negation, sum, signedValue, operand, nameTail, list, statement)

void parse(std::string_view line, const auto& rule, Builder& builder) {
  builder.startLine(line);
  const char* first = line.data();
  x3::phrase_parse(first, first + line.size(),
                   x3::with<Builder>(std::ref(builder))[rule >> need(x3::eoi, "the end of the line")], blank);
}

}  // namespace
}  // namespace rules

namespace {

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t\n") + 1);
}

}  // namespace

std::vector<Line> parseLines(const Source& source) {
  const std::string text = logicalLines(source);
  Builder builder(source, text.data());
  std::vector<Line> lines;
  ErrorList errors;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = text.find('\n', begin);
    const std::string_view line = trimmed(std::string_view(text).substr(begin, end - begin));
    if (line.empty()) continue;
    errors.attempt([&] {
      rules::parse(line, rules::statement, builder);
      lines.push_back(builder.finishLine());
    });
  }
  errors.throwIfAny();
  return lines;
}

Expr parseExpression(const Source& source) {
  const std::string text = logicalLines(source);
  Builder builder(source, text.data());
  rules::parse(trimmed(text), rules::expression, builder);
  return builder.pop();
}

}  // namespace pawl::syntax

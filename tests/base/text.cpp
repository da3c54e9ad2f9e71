#include <doctest/doctest.h>

#include <array>

#include "base/error.hpp"
#include "base/words.hpp"

using namespace pawl;

TEST_CASE("a source drops its byte-order mark and ends every line alike") {
  CHECK(Source("f", "\xEF\xBB\xBFone\r\ntwo").text() == "one\ntwo\n");
}

TEST_CASE("a column counts characters, not bytes") {
  const Source source("f", "one\nµµ x\n");
  const Place x = source.at(source.text().find('x'));
  CHECK(x.line() == 2);
  CHECK(x.where() == "f:2:4");
}

TEST_CASE("a path starts from the file that names it") {
  const Source naming("models/main.macro", "");
  CHECK(resolvePath("parts\\a.csv", naming).string() == "models/parts/a.csv");
  CHECK(resolvePath("C:\\data\\a.csv", naming).string() == "models/a.csv");
  CHECK(resolvePath("/data/a.csv", naming).string() == "/data/a.csv");
}

TEST_CASE("only a near spelling is suggested") {
  constexpr std::array<std::string_view, 3> kKnown{"DENSITY", "VELOCITY", "MASS"};
  CHECK(suggestion("densty", kKnown) == "; did you mean DENSITY?");
  CHECK(suggestion("VELOCTIY", kKnown) == "; did you mean VELOCITY?");
  CHECK(suggestion("temperature", kKnown).empty());
  CHECK(alternatives(kKnown) == "DENSITY, VELOCITY or MASS");
}

TEST_CASE("an error keeps its first place") {
  const Source source("f", "one\ntwo\n");
  Error error("wrong");
  error.placeAt(source.at(4));
  error.placeAt(source.at(0));
  CHECK(std::string(error.what()).starts_with("f:2:1: error: wrong\n"));
}

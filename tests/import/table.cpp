#include "import/table.hpp"

#include <doctest/doctest.h>

#include <cmath>

#include "refusal.hpp"

namespace pawl {
namespace {

void refused(std::string_view text, std::string_view place, std::string_view words) {
  checkRefusal(readTable, text, place, words);
}

TEST_CASE("the ways of saving a table give the same numbers") {
  for (const std::string text : {
           "1.5,-2\n3,4000",
           "1,5;-2\n3;4000\n",
           "1,5\t-2\n3\t4e3\n",
           "  1,5   -2\n  3 \t 4000  \n",
           " +1.5 , −2 ,\n,,\n\n3.,4.E+3,\n",
           "\"1,5\",\"-2\"\n\"3\",\"4000\"\n",
           "t,F\n-,-\n1.5,-2\n3,4000\n",
           "sep=|\n1.5|-2\n3|4000\n",
           "\xEF\xBB\xBFSpring test 3;\r\n;\r\ntime;force\r\n1,5;-2\r\n# a \"pause\r\n3;4000\r\n# over\"\r\n",
           "Run,12\nOperator,Lee\n\"time,\nelapsed\",\"the \"\"force\"\"\"\n1.5,-2\n3,4000\n",
           "Spring test\nLot 7\ntime force\n1.5 -2\n3 4000\n",
           "\"# saved, twice\",\n1.5,-2\n3,4000\n",
       }) {
    INFO(text);
    const Source source("t", text);
    const Table table = readTable(source);
    CHECK(table.rows() == 2);
    CHECK(table.values == std::vector<double>{1.5, -2, 3, 4000});
  }
}

TEST_CASE("a header gives names and units") {
  for (const std::string text : {"t [ms],F (kN m)\n1,2", "t [ms] F [kN m]\n1 2", "Title\nt;F\nms;kN m\n1;2",
                                 "# t F\n# ms kN*m\n1 2", "t F\n[ms] [kN*m]\n1 2", "# t[ms], F[kN m]\n1,2",
                                 "t / ms;F / kN m\n1;2", "t/ms,F in kN m\n1,2", "t_ms,F [kN m]\n1,2"}) {
    INFO(text);
    const Source source("t", text);
    const Table table = readTable(source);
    REQUIRE(table.columns.size() == 2);
    CHECK(table.columns[0].name == "t");
    CHECK(table.columns[1].name == "F");
    CHECK(table.columns[0].unit.value_or(Unit{}).size == 1e-3L);
    CHECK(table.columns[1].unit.value_or(Unit{}).size == 1e3L);
    CHECK(source.text()[table.rowOffsets.at(0)] == '1');
  }
}

TEST_CASE("a name that only looks as if it had a unit keeps its meaning") {
  const Source source("t", "x_min,v_m,km/h\n1,2,3\n");
  for (const Column& column : readTable(source).columns) CHECK(!column.unit);
}

TEST_CASE("a column of labels or of nothing is NaN") {
  const Source source("t", "label,gap,x,note\nbead 1,,1,\nbead 2,,2,cracked\n");
  const Table table = readTable(source);
  CHECK(table.at(1, 2) == 2);
  for (const size_t column : {0, 1, 3}) CHECK(std::isnan(table.at(1, column)));
}

TEST_CASE("a faulty cell or row is refused where it stands") {
  refused("1,2\n3,four\n", "2:3", "\"four\" is not a number");
  refused("1,2\n3,\n", "2:3", "missing");
  refused("1,2\n3,nan\n", "2:3", "nan is not a finite number");
  refused("1,2\n3,1e999\n", "2:3", "1e999 is not a finite number");
  refused("1,2\n3,+-4\n", "2:3", "not a number");
  refused("1,2\n#DIV/0!,4\n", "2:1", "not a number");
  refused("1,2,3\n4,5\n", "2:1", "2 values, but line 1 has 3");
  refused("x,y\n1,2\n3,4,5\n", "3:1", "3 values, but line 1 has 2");
  refused("x,y\n", "1:1", "no rows");
  refused("", "1:1", "no rows");
}

TEST_CASE("a faulty first row is not taken for a title or a header") {
  refused("1.O,2.O\n3,4\n", "1:1", "\"1.O\" is not a number");
  refused("one,2\n3,4\n", "1:1", "\"one\" is not a number");
  refused("1\n3,4,5\n", "1:1", "1 value,");
  refused("1;2;3\n3,4,5\n6,7,8\n", "1:1", "1 value,");
  refused("n/a,n/a\n3,4\n", "1:1", "not a number");
  refused("x,y\none,two\n3,4\n", "2:1", "not a number");
  refused("x,y,z\n1,2,3,4\n", "2:1", "4 values, but line 1 has 3");
}

TEST_CASE("a number that can be read in two ways is refused") {
  refused("0,5;1.234\n", "1:5", "1.234 is ambiguous beside 0,5");
  refused("1;1.234\n", "1:3", "decimals or thousands");
  refused("1,\"1,234\"\n", "1:4", "decimals or thousands");
  refused("1;1.234,5\n", "1:3", "thousands separator");
  refused("1;1 234\n2;3\n", "1:3", "thousands separator");
  CHECK(readTable(Source("t", "0.5;1.234\n")).at(0, 1) == 1.234);
  CHECK(readTable(Source("t", "1;1,234\n")).at(0, 1) == 1.234);
}

}  // namespace
}  // namespace pawl

// Elements from files, and to them.

#include "import/contour.hpp"
#include "language/statements/drawings.hpp"
#include "language/statements/named_file.hpp"

namespace pawl {
namespace {

using namespace dimension;

double unitOf(const Session& session, const Arguments& given) {
  return given.number("UNIT").value_or(session.toModelUnits(kLength));
}

void importLinesAndArcs(Session& session, const Arguments& given) {
  Pieces pieces = readNamedFile(session, given[2], given.place, readLinesAndArcs);
  const double unit = unitOf(session, given);
  for (Piece& piece : pieces) piece.from = piece.from * unit, piece.to = piece.to * unit;
  addElement(session, given[0], strokesAt(0, pieces));
}

void importPolyline(Session& session, const Arguments& given) {
  const auto read = [&](const Source& file) { return readPolyline(file, session.model.units, unitOf(session, given)); };
  addElement(session, given[0], strokesThrough(readNamedFile(session, given[2], given.place, read)));
}

}  // namespace

void addDrawingFileStatements(std::vector<Statement>& table) {
  using namespace parameter;
  using enum Statement::Effect;
  const std::vector<Parameter> file{
      newItem("The element to make."), keyword("FILENAME"), {"file", Type::Path, "What to read."}};
  const Parameter unit = number("UNIT", kLength, kPositive, "What 1 stands for where the file names no unit.");
  table.push_back({"IMPORT COLLECTION_LINE_ARC",
                   Builds,
                   file,
                   {unit.otherwise("the macro's")},
                   importLinesAndArcs,
                   "Reads a text file of lines and arcs as an element."});
  table.push_back({"IMPORT POLYLINE",
                   Builds,
                   file,
                   {unit.otherwise("the macro's")},
                   importPolyline,
                   "Reads a table of x, y and z as a path."});
}

}  // namespace pawl

// Elements from files, and to them.

#include "base/file_bytes.hpp"
#include "import/contour.hpp"
#include "import/dxf/dxf.hpp"
#include "import/dxf/tags.hpp"
#include "language/statements/drawings.hpp"
#include "language/statements/named_file.hpp"
#include "language/statements/output_file.hpp"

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

void importDxf(Session& session, const Arguments& given) {
  dxf::Request request{given.number("UNIT"), given.number("TOLERANCE")};
  if (const Argument* layer = given.option("LAYER")) {
    if (layer->value.kind != Value::Kind::Text) throw Error(layer->place(), "expected a layer's name in double quotes");
    request.layers = std::string(layer->value.text.text()) + "\n";
  }
  const std::filesystem::path path = namedPath(session, given[2]);
  std::string bytes = readBytes(session.program.inputs->locate(path), given[2].place(), Source::kLargest, Content::Any);
  const Source source(path.string(), dxf::textOf(std::move(bytes)));
  const UnitSystem& units = session.model.units;
  dxf::Contents contents = dxf::read(source, units, request);
  if (request.unit && std::abs(*request.unit / contents.unit - 1) > 1e-9) {
    session.warn("drawing units", given.option("UNIT")->place(),
                 fmt::format("the file states a unit of {}, and that counts; if it is wrong, use RESIZE ELEMENT",
                             units.show(contents.unit, kLength)));
  }
  std::string note = fmt::format("Read {} lines and arcs from {}, in units of {}", contents.strokes.size(),
                                 path.string(), units.show(contents.unit, kLength));
  for (const auto& [what, count] : contents.skipped) note += fmt::format("; skipped {} {}", count, what);
  if (!session.isRehearsal()) session.output->note("drawings", note);
  addElement(session, given[0], std::move(contents.strokes));
}

void exportDxf(Session& session, const Arguments& given) {
  const std::string file = outputFileOf(given[2], kDrawingFolder, "gear.dxf");
  const Strokes strokes = strokesOf(session, elementsOf(session, given[0]));
  if (const OutputFolder* folder = openOutputFolder(session, kDrawingFolder)) {
    folder->replace(file, false, dxf::write(strokes, session.model.units));
    session.output->note("exports", "Saved the drawing as " + file);
  }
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
  const Parameter layer{"LAYER", Type::Any, "In double quotes; commas separate several."};
  table.push_back({"IMPORT DXF",
                   Builds,
                   file,
                   {unit.otherwise("the file must name one"), layer.otherwise("all that are shown"),
                    number("TOLERANCE", kLength, kPositive, "How near arcs keep to an ellipse or a spline.")
                        .otherwise("1e-5 of its size")},
                   importDxf,
                   "Reads the lines and curves of a DXF file as an element."});
  table.push_back({"EXPORT DXF",
                   Reports,
                   {elementParameter("element", "What to write."),
                    keyword("FILENAME"),
                    {"file", Type::Any, "A name in double quotes, without a folder."}},
                   {},
                   exportDxf,
                   "Writes an element to drawings/ among the results."});
}

}  // namespace pawl

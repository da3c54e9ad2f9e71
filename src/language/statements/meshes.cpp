// Bodies of triangles: from a file, or swept along a path.

#include <map>

#include "base/file_bytes.hpp"
#include "geometry/mending/mending.hpp"
#include "geometry/swept.hpp"
#include "import/grid.hpp"
#include "import/mesh_files.hpp"
#include "language/statements/drawings.hpp"
#include "language/statements/families.hpp"
#include "language/statements/named_file.hpp"
#include "language/statements/solids.hpp"

namespace pawl {
namespace {

using namespace dimension;

bool isSet(const Arguments& given, std::string_view flag) {
  const Argument* option = given.option(flag);
  return option != nullptr && option->flag();
}

/// The length of 1 in the file.
double unitOf(const Session& session, const Arguments& given) {
  return given.number("UNIT").value_or(session.toModelUnits(kLength));
}

MendOrder mendOrderOf(const Session& session, const Arguments& given, bool wantsSheet) {
  std::optional<double> gap = given.number("TOLERANCE");
  if (gap) *gap /= unitOf(session, given);
  return {gap, wantsSheet};
}

/// The rehearsal, the run, and each case of a sweep ask for the same mesh, so the last one made of each content is
/// kept.
const MendedMesh& mendedFile(const Session& session, const Arguments& given, const MendOrder& order) {
  thread_local std::map<std::pair<size_t, size_t>, std::pair<MendOrder, MendedMesh>> known;  // by size and hash
  const std::filesystem::path path = namedPath(session, given[2]);
  std::string bytes = readBytes(session.program.inputs->locate(path), given[2].place(), kLargestMeshFile, Content::Any);
  auto& [lastOrder, mended] = known[{bytes.size(), std::hash<std::string>()(bytes)}];
  if (!mended.mesh.triangles.empty() && lastOrder == order) return mended;
  try {
    mended = mend(readMesh(path.string(), std::move(bytes)), order), lastOrder = order;
  } catch (Error& error) {
    if (std::string_view(error.what()).starts_with(path.string())) error.addNote(given.place, "imported from here");
    throw;
  }
  return mended;
}

std::string whyItIsASheet(const MendedMesh& mended) {
  if (!mended.opening) return "the mesh encloses no volume";
  const auto& [from, to, triangles, edges] = *mended.opening;
  return fmt::format("the mesh is open at {} edges, the longest from {} to {} in the file{}", edges, spell(from),
                     spell(to), triangles > 1 ? fmt::format(", where {} triangles meet", triangles) : "");
}

void report(const Session& session, const Arguments& given, const MendedMesh& mended) {
  if (session.isRehearsal()) return;
  std::string text = fmt::format("{}: {} has {} triangles", given.place.where(), session.spell(given[0]),
                                 mended.mesh.triangles.size());
  const auto add = [&](std::string_view what, size_t count) {
    if (count > 0) text += fmt::format("; {}: {}", what, count);
  };
  add("solids", mended.solids), add("cavities", mended.cavities);
  add("open edges", mended.opening ? mended.opening->edges : 0);
  add("dropped as flat", mended.flat), add("dropped as doubled", mended.doubled);
  add("split at T-junctions", mended.split), add("turned over", mended.turned);
  session.output->note("meshes", text);
  if (mended.overlap && !isSet(given, "FIXED")) {
    session.warn("overlapping solids", given[2].place(),
                 fmt::format("two solids overlap at {} in the file, and the mass counts both; unite them before export",
                             spell(*mended.overlap)));
  }
}

void createFrom(Session& session, const Arguments& given, const MendedMesh& mended) {
  Mesh mesh = mended.mesh;
  if (isSet(given, "FLIP") && !isSet(given, "ONE_SIDED"))
    throw Error(given.option("FLIP")->place(), "only a one-sided sheet has a front to flip; give ONE_SIDED = TRUE");
  if (isSet(given, "ONE_SIDED")) mesh.kind = Mesh::Kind::OneSided;
  if (isSet(given, "FLIP")) turnOver(mesh);
  createSolid(session, given, scaled({std::move(mesh)}, unitOf(session, given)));
  report(session, given, mended);
}

void createMesh(Session& session, const Arguments& given) {
  const bool wantsSheet = isSet(given, "SHEET") || isSet(given, "ONE_SIDED");
  if (wantsSheet && !isSet(given, "FIXED")) throw Error("a sheet has no mass; give FIXED = TRUE");
  const MendedMesh& mended = mendedFile(session, given, mendOrderOf(session, given, wantsSheet));
  if (mended.mesh.kind != Mesh::Kind::Closed && !isSet(given, "FIXED")) {
    throw Error(given[2].place(), "{}, so it has no mass; give FIXED = TRUE, or a TOLERANCE that closes its gaps",
                whyItIsASheet(mended));
  }
  if (mended.split > 0 && !isSet(given, "FIXED") && given.option("TOLERANCE") == nullptr) {
    throw Error(given[2].place(),
                "the mesh is open at T-junctions along {} triangles; give FIXED = TRUE, or a TOLERANCE to let it move "
                "as the solid that closing them makes",
                mended.split);
  }
  createFrom(session, given, mended);
}

void createGrid(Session& session, const Arguments& given) {
  Mesh raw = readNamedFile(session, given[2], given.place, given[3].number() == 1 ? readPointGrid : readHeightGrid);
  createFrom(session, given, mend(std::move(raw), mendOrderOf(session, given, true)));
}

void createSwept(Session& session, const Arguments& given) {
  const Region profile = sectionOf(session, given[2], given);
  const std::vector<Vec3> path = polylineOf(session, given[3]);
  SweptOrder order;
  if (!areElementsInDoubt(session)) {
    order.tolerance = given.number("TOLERANCE");
    if (const Argument* up = given.option("UP")) order.up = up->vector();
  }
  createSolid(session, given, {onElement(session, given[3], [&] { return sweptAlong(profile, path, order); })});
}

}  // namespace

void addMeshStatements(std::vector<Statement>& table) {
  using namespace parameter;
  std::vector<Parameter> options{
      number("UNIT", kLength, kPositive, "The length of 1 in the file, as in 1[mm].").otherwise("the macro's"),
      number("TOLERANCE", kLength, kPositive, "The widest gap that is closed.").otherwise("1e-5 of the diagonal"),
      flag("ONE_SIDED", "Makes it a sheet that bodies pass through from behind.").otherwise("FALSE"),
      flag("FLIP", "Makes a one-sided sheet's back its front.").otherwise("FALSE")};
  table.push_back(solidStatement("GRID",
                                 {{"file", Type::Path, "A table, as a spreadsheet saves it."},
                                  whole("type", {1, 2}, "1 for a table of points, 2 for one of heights.")},
                                 options, createGrid, "Makes a fixed sheet of quadrilaterals."));
  options.push_back(flag("SHEET", "Makes a closed mesh a skin, so that bodies can be inside it.").otherwise("FALSE"));
  table.push_back(solidStatement("MESH", {{"file", Type::Path, "STL or OBJ."}}, options, createMesh,
                                 "Makes a solid of a closed mesh, or a sheet of an open one, which must be FIXED."));
  table.push_back(solidStatement(
      "SWEPT",
      {elementParameter("profile", "An outline in the X-Y plane. Its origin follows the path."),
       elementParameter("path", "One chain of lines and arcs, open or closed.")},
      {triple("UP", kBare, "Where the profile's Y points at the start.").otherwise("by the least turn of Z"),
       holesOption(),
       number("TOLERANCE", kLength, kPositive,
              "Of the facets from the profile's arcs. It also joins the profile's ends.")
           .otherwise("1e-3 of the profile's size for facets")},
      createSwept, "Makes a body by sweeping an outline along a path."));
}

}  // namespace pawl

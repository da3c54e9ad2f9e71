#include <algorithm>
#include <charconv>
#include <map>
#include <utility>

#include "base/words.hpp"
#include "geometry/triangulation.hpp"
#include "import/mesh_files.hpp"
#include "import/word_reader.hpp"

namespace pawl {
namespace {

/// What has no bearing on the shape: textures, normals, groups, points, curves and ways of drawing.
constexpr auto kSkipped = std::to_array<std::string_view>(
    {"vt",     "vn",     "vp",    "vc",    "g",     "o",      "s",        "mg",       "l",          "p",
     "cstype", "deg",    "curv",  "curv2", "parm",  "end",    "bmat",     "step",     "lod",        "usemtl",
     "mtllib", "usemap", "bevel", "ctech", "stech", "maplib", "c_interp", "d_interp", "shadow_obj", "trace_obj"});

/// A face may name vertices that come later, so faces are cut up at the end.
struct Faces {
  std::vector<uint32_t> corners, ends;
  uint32_t highest = 0;
  Place highestAt;

  void read(WordReader& words, Place keyword, size_t vertices) {
    const size_t start = corners.size();
    for (Place word = words.nextInLine(); word.length > 0; word = words.nextInLine()) {
      const std::string_view digits = word.text().substr(0, word.text().find('/'));
      int32_t number = 0;
      const bool isWhole = std::from_chars(digits.begin(), digits.end(), number).ptr == digits.end();
      const int64_t fromOne = number < 0 ? static_cast<int64_t>(vertices) + 1 + number : number;
      if (!isWhole || fromOne < 1) {
        throw Error(word, "\"{:.40}\" names no vertex; count from 1, or back from -1 through the {} so far", digits,
                    vertices);
      }
      if (std::cmp_greater(fromOne, highest)) highest = fromOne, highestAt = word;
      corners.push_back(fromOne - 1);
    }
    if (corners.size() < start + 3)
      throw Error(keyword, "this face has fewer than three corners; correct or delete it");
    ends.push_back(corners.size());
  }
};

void addFan(Mesh& mesh, std::span<const uint32_t> face) {
  for (size_t k = 2; k < face.size(); ++k) mesh.triangles.push_back({face[0], face[k - 1], face[k]});
}

/// It is cut up as seen along its mean normal. One that then crosses itself becomes a fan, which leaves no hole.
void addPolygon(Mesh& mesh, std::span<const uint32_t> face) {
  const auto at = [&](size_t k) { return mesh.vertices[face[k]] - mesh.vertices[face[0]]; };
  if (face.size() == 3 || (face.size() == 4 && dot(cross(at(1), at(2)), cross(at(2), at(3))) > 0)) {
    addFan(mesh, face);
    return;
  }
  Vec3 normal;
  for (size_t k = 2; k < face.size(); ++k) normal += cross(at(k - 1), at(k));
  const int axis = std::ranges::max({0, 1, 2}, {}, [&](int k) { return std::abs(normal[k]); });
  const int first = (axis + (normal[axis] > 0 ? 1 : 2)) % 3, second = 3 - axis - first;

  // A face with a hole goes there and back along a bridge, so corners come twice.
  std::map<std::pair<double, double>, uint32_t> numbers;
  std::vector<Vec2> points;
  std::vector<uint32_t> polygon, vertices;
  for (size_t k = 0; k < face.size(); ++k) {
    const auto [entry, isNew] = numbers.try_emplace({at(k)[first], at(k)[second]}, points.size());
    if (isNew) points.push_back({at(k)[first], at(k)[second]}), vertices.push_back(face[k]);
    polygon.push_back(entry->second);
  }
  const auto triangles = triangulate(points, {&polygon, 1});
  if (triangles.empty()) addFan(mesh, face);
  for (const auto& [a, b, c] : triangles) mesh.triangles.push_back({vertices[a], vertices[b], vertices[c]});
}

}  // namespace

Mesh readObj(const Source& source) {
  Mesh mesh;
  Faces faces;
  WordReader words(source);
  for (Place word = words.next(); word.length > 0; words.skipLine(), word = words.next()) {
    const auto is = [&](std::string_view keyword) { return sameWord(word.text(), keyword); };
    if (is("v")) {
      mesh.vertices.push_back(words.point());  // a weight or a colour may follow
    } else if (is("f") || is("fo")) {
      faces.read(words, word, mesh.vertices.size());
    } else if (is("surf")) {
      throw Error(word, "this is a free-form surface; export the part as a polygon mesh");
    } else if (std::ranges::none_of(kSkipped, is)) {
      throw Error(word, "no line of an OBJ or STL file starts with \"{:.40}\"; correct it, or put # before it",
                  word.text());
    }
  }
  if (faces.highest > mesh.vertices.size()) {
    throw Error(faces.highestAt, "there is no vertex {}, as the file has {}; export it again", faces.highest,
                mesh.vertices.size());
  }
  uint32_t start = 0;
  for (const uint32_t end : faces.ends) addPolygon(mesh, {&faces.corners[start], end - start}), start = end;
  return mesh;
}

}  // namespace pawl

#include <algorithm>
#include <cstring>

#include "base/words.hpp"
#include "import/mesh_files.hpp"
#include "import/word_reader.hpp"

namespace pawl {
namespace {

void addTriangle(Mesh& mesh) {
  const auto end = static_cast<uint32_t>(mesh.vertices.size());
  mesh.triangles.push_back({end - 3, end - 2, end - 1});
}

Mesh readBinaryStl(const std::string& name, std::string_view bytes) {
  constexpr size_t kHeader = 84, kRecord = 50;
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw Error("\"{}\" is UTF-16; save it as UTF-8 text", name);
  uint32_t stated = 0;
  if (bytes.size() >= kHeader) std::memcpy(&stated, &bytes[kHeader - sizeof stated], sizeof stated);
  const size_t room = bytes.size() - std::min(kHeader, bytes.size()), count = room / kRecord;
  const bool isUncounted = stated == 0 && room % kRecord == 0;  // by a program that could not seek back
  if (count != stated && !isUncounted) {
    throw Error(
        "\"{}\" is not text, and as a binary STL it states {} triangles but holds {}; export it again as STL or OBJ",
        name, stated, count);
  }
  Mesh mesh;
  for (size_t t = 0; t < count; ++t) {
    std::array<float, 12> numbers{};  // the normal comes first
    std::memcpy(numbers.data(), &bytes[kHeader + t * kRecord], sizeof numbers);
    for (size_t k = 3; k < numbers.size(); k += 3) {
      mesh.vertices.push_back({numbers[k], numbers[k + 1], numbers[k + 2]});
      if (!(norm(mesh.vertices.back()) <= WordReader::kFarthest))
        throw Error("triangle {} of \"{}\" has a corner that is not a finite point; export it again", t + 1, name);
    }
    addTriangle(mesh);
  }
  return mesh;
}

/// Normals are not read: they are often wrong, or not numbers at all.
void readFacet(WordReader& words, Mesh& mesh) {
  const auto require = [](Place word, std::string_view wanted) {
    if (word.length == 0) throw Error(word, "the file ends within a facet; export it again");
    if (!sameWord(word.text(), wanted))
      throw Error(word, R"("{:.40}" stands where a facet needs "{}"; correct it)", word.text(), wanted);
  };
  Place word = words.next();
  if (sameWord(word.text(), "normal")) {
    word = words.next();
    for (int k = 0; k < 3 && !sameWord(word.text(), "outer"); ++k) word = words.next();
  }
  require(word, "outer"), require(words.next(), "loop");
  for (int corner = 0; corner < 3; ++corner) require(words.next(), "vertex"), mesh.vertices.push_back(words.point());
  require(words.next(), "endloop"), require(words.next(), "endfacet");
  addTriangle(mesh);
}

Mesh readTextStl(const Source& source) {
  Mesh mesh;
  WordReader words(source);
  for (Place word = words.next(); word.length > 0; word = words.next()) {
    const auto is = [&](std::string_view keyword) { return sameWord(word.text().substr(0, keyword.size()), keyword); };
    if (is("facet")) {
      readFacet(words, mesh);
    } else if (is("solid") || is("end") || is("color")) {
      words.skipLine();
    } else {
      throw Error(word, "\"{:.40}\" stands where an STL file has solid, facet or endsolid; correct it", word.text());
    }
  }
  return mesh;
}

Mesh readEither(const std::string& name, std::string bytes) {
  // A binary header may begin with "solid", but the top byte of the count that follows it is one that no text has.
  constexpr size_t kTopOfCount = 83;
  if (std::ranges::any_of(bytes.substr(0, kTopOfCount + 1), [](unsigned char byte) { return byte < '\t'; }))
    return readBinaryStl(name, bytes);
  const Source source(name, std::move(bytes));
  const bool isStl = sameWord(WordReader(source).next().text().substr(0, 5), "solid") ||
                     sameWord(std::filesystem::path(name).extension().string(), ".stl");
  return isStl ? readTextStl(source) : readObj(source);
}

}  // namespace

Mesh readMesh(const std::string& name, std::string bytes) {
  Mesh mesh = readEither(name, std::move(bytes));
  if (mesh.triangles.empty()) throw Error("\"{}\" holds no faces; export the part as a mesh, in STL or OBJ", name);
  return mesh;
}

}  // namespace pawl

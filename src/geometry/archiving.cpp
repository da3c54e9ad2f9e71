#include "geometry/archiving.hpp"

#include "expression/formula.hpp"

namespace pawl {
inline namespace {

void keep(Archive& archive, Prism& prism) { archive("section", prism.section.loops)("length", prism.length); }
void keep(Archive& archive, Revolved& body) { archive("section", body.section.loops)("angle", body.angle); }
void keep(Archive& archive, Ellipsoid& ellipsoid) { archive("radii", ellipsoid.radii); }

void keep(Archive& archive, Relief& r) {
  archive("law", r.law)("low", r.low)("high", r.high)("time", r.time)("scale", r.scale);
}

void keep(Archive& archive, Mesh& mesh) {
  archive("vertices", mesh.vertices)("triangles", mesh.triangles)("kind", mesh.kind);
}

template <class... Forms>
void keepForm(Archive& archive, std::variant<Forms...>& form) {
  size_t number = form.index();
  archive("form", number);
  if (number >= sizeof...(Forms)) archive.refuse("it holds a shape that this release does not know");
  if (archive.isLoading()) form = std::array{std::variant<Forms...>(Forms())...}[number];
  std::visit([&](auto& one) { archive.here(one); }, form);
}

void keep(Archive& archive, Lump& lump) {
  keepForm(archive, lump.form);
  archive("pose", lump.pose)("collides", lump.collides);
}

}  // namespace

void keep(Archive& archive, Piece& piece) { archive("from", piece.from)("to", piece.to)("bulge", piece.bulge); }

void keep(Archive& archive, SharedSolid& solid) {
  const auto load = [&] {
    std::vector<Lump> lumps;
    archive("lumps", lumps);
    return std::make_shared<const Solid>(std::move(lumps));
  };
  archive.shared(solid, load,
                 [&](const Solid& held) { archive("lumps", const_cast<std::vector<Lump>&>(held.lumps())); });
}

}  // namespace pawl

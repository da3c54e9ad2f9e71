#include "language/geometry_list.hpp"

#include <cmath>

#include "base/words.hpp"
#include "language/full_name.hpp"

namespace pawl {
namespace {

using namespace dimension;

/// Parts below the rounding of `scale` are shown as 0.
std::string textOf(Vec3 v, double scale) {
  for (int axis = 0; axis < 3; ++axis) v[axis] = std::abs(v[axis]) > 1e-13 * scale ? v[axis] : 0;
  return fmt::format("({:.9g}, {:.9g}, {:.9g})", v.x, v.y, v.z);
}

std::string textOf(Vec2 v) { return fmt::format("({:.9g}, {:.9g})", v.x + 0, v.y + 0); }

std::string textOf(const Rotation& attitude) {
  const Axes axes = Axes::of(attitude);
  return fmt::format("X {}, Y {}, Z {}", textOf(axes.x, 1), textOf(axes.y, 1), textOf(axes.z, 1));
}

std::string textOf(const Region& region) {
  std::string text;
  for (const Loop& loop : region.loops) {
    text += fmt::format("    {} of {} pieces, area {:.9g}, from {}\n", areaOf(loop) > 0 ? "outline" : "hole",
                        loop.size(), std::abs(areaOf(loop)), textOf(loop[0].from));
    for (const Piece& piece : loop) {
      text += piece.isArc() ? fmt::format("      arc to {}, about {}, radius {:.9g}, {:.9g} deg\n", textOf(piece.to),
                                          textOf(piece.centre()), piece.radius(), piece.sweep() / kFullTurn * 360)
                            : fmt::format("      line to {}\n", textOf(piece.to));
    }
  }
  return text;
}

std::string textOf(const Prism& prism) { return fmt::format("prism, {:.9g} long\n", prism.length); }

std::string textOf(const Revolved& body) {
  return fmt::format("revolved through {:.9g} deg; its section is in (z, radius)\n", body.angle / kFullTurn * 360);
}

std::string textOf(const Ellipsoid& ellipsoid) {
  return fmt::format("ellipsoid, radii {}\n", textOf(ellipsoid.radii, 0));
}

std::string textOf(const Relief& relief) {
  return fmt::format("surface by formula, from {} to {}\n", textOf(relief.low), textOf(relief.high));
}

std::string textOf(const Mesh& mesh) {
  constexpr auto kKinds = std::to_array({"closed", "open, two-sided", "open, one-sided"});
  return fmt::format("mesh, {}: {} triangles, {} vertices\n", kKinds[static_cast<size_t>(mesh.kind)],
                     mesh.triangles.size(), mesh.vertices.size());
}

std::string textOf(const Solid& solid, const Pose& pose) {
  std::string text;
  for (size_t k = 0; k < solid.lumps().size(); ++k) {
    const Lump& lump = solid.lumps()[k];
    const Pose inWorld = pose * lump.pose;
    const auto describe = [&](const auto& form) {
      text += fmt::format("  lump {}{}: {}    origin {}, axes {}\n", k + 1, lump.collides ? "" : " (does not collide)",
                          textOf(form), textOf(inWorld.position, solid.radius()), textOf(inWorld.attitude));
      if constexpr (requires { form.section; }) text += textOf(form.section);
    };
    std::visit(describe, lump.form);
  }
  return text;
}

std::string listBody(const Snapshot& now, BodyId id) {
  constexpr auto kShapes = std::to_array({"sphere", "plane", "point mass", "rigid body without a surface", "solid"});
  const Model& model = now.model;
  const Traits& traits = model.traitsOf(id);
  const double radius = model.bodies[id].radius;
  const auto row = [&](std::string_view label, const std::string& value, Dimension of = kRatio) {
    return fmt::format("  {:<22}{}{}\n", label, value, of == kRatio ? "" : ' ' + model.units.label(of));
  };
  const auto number = [&](std::string_view label, double value, Dimension of) {
    return row(label, fmt::format("{:.9g}", value), of);
  };
  std::string text =
      fmt::format("Geometry of {}: {}{}\n", model.nameOf(id),
                  traits.solid && traits.isMassless() ? "open surface" : kShapes[static_cast<size_t>(traits.shape)],
                  traits.isFixed ? ", fixed" : "") +
      row(traits.isMassless() ? "origin" : "centre of mass", textOf(now.position(id), radius), kLength) +
      row("own axes", textOf(now.attitude(id)));
  if (traits.shape == Shape::Plane) return text + row("normal", textOf(now.attitude(id) * traits.normal, 1));
  if (!traits.isMassless()) {
    const Tensor inertia = now.inertia(id);
    const double scale = norm(inertia.diagonal);
    text += number("mass", model.mass(id), kMass) + number("volume", volumeOf(traits, radius), kVolume) +
            row("inertia xx, yy, zz", textOf(inertia.diagonal, scale), kInertia) +
            row("products xy, xz, yz", textOf(inertia.products, scale), kInertia) +
            row("principal inertia", textOf(inertia.principal(), scale), kInertia);
  }
  if (!traits.hasSurface()) return text;
  if (!traits.isMassless()) text += number("least width", model.width(id), kLength);
  text += number("bounding radius", radius, kLength);
  return traits.solid ? text + textOf(*traits.solid, {now.position(id), now.attitude(id)}) : text;
}

Item itemNamed(Session& session, std::string_view text) {
  if (sameWord(text, "ALL")) return kEverything;
  const FullName name(text, session.program.symbols);
  const Value value = name.node ? session.evaluator.evaluate(*name.node) : Value();
  if (value.kind != Value::Kind::Item || (anyOf(value.item.kind) & kBodies) == 0 || !session.model.exists(value.item))
    throw Error("--geometry {}: there is no such body or group before the first RUN; name one, or ALL", text);
  return value.item;
}

}  // namespace

std::string listGeometry(Session& session, std::string_view name) {
  std::string text;
  session.model.forEachBody(itemNamed(session, name),
                            [&](BodyId id) { text += listBody({session.model, session.state}, id); });
  return text;
}

}  // namespace pawl

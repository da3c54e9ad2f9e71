#pragma once

// Elements: the lines and arcs that bodies are made from.

#include <optional>
#include <string>

#include "geometry/stroke.hpp"
#include "language/session.hpp"

namespace pawl {

/// An element, in the model's units.
struct Drawing {
  /// What DATA has yet to fill.
  struct Blank {
    enum class Form : uint8_t { Polygon, Polyline, QuadStrip };

    Form form;
    size_t count;
    std::vector<Vec3> points;
  };

  struct CamFigures {
    double mostPressureAngle, leastRadius;
  };

  std::string name;
  Strokes strokes;
  uint32_t group = kNone;  // the id of one of its members
  std::optional<Blank> blank;
  std::optional<CamFigures> cam;
};

/// An element, which stands for its group. ALL, or a subsystem, stands for every element in it.
Parameter elementParameter(std::string_view name, std::string_view help);
/// TOLERANCE, for `regionOf`.
Parameter chainingOption();
/// HOLES, for `sectionOf`.
Parameter holesOption();

/// The ids of the elements that an argument stands for, ascending. Throws if there is none, or if one lacks DATA.
std::vector<uint32_t> elementsOf(const Session& session, const Argument& element);
Strokes strokesOf(const Session& session, std::span<const uint32_t> ids);

/// What it encloses in the X-Y plane. Throws for a gap or a crossing. A rehearsal in doubt gets a stand-in.
Region regionOf(const Session& session, const Argument& element, std::optional<double> tolerance = {});
/// The same, from the options HOLES and TOLERANCE.
Region sectionOf(const Session& session, const Argument& element, const Arguments& given, bool isRevolved = false);
/// Its points from end to end, no two in a row alike. A closed one ends exactly where it starts. An arc gives a point
/// every 5 degrees or less. Throws unless it is one chain. A rehearsal in doubt gets a stand-in.
std::vector<Vec3> polylineOf(const Session& session, const Argument& element);

/// In a rehearsal that has skipped a statement or guessed a number, so that elements may be wrong.
inline bool areElementsInDoubt(const Session& session) { return session.doubt != Doubt::None; }

/// Tells, in an error from `work`, which element and which unit it is about.
template <class Work>
auto onElement(const Session& session, const Argument& element, Work work) {
  try {
    return work();
  } catch (const Error& error) {
    throw Error(element.place(), "in {}, measured in {}, {}", session.nameOf(element.item()),
                session.model.units.length, error.message());
  }
}

Drawing& addElement(Session& session, const Argument& name, Strokes strokes);
Drawing& editElement(Session& session, uint32_t id);

/// The row of CREATE ELEMENT (name, KIND, positional..., options...). In doubt, `draw` is not called.
Statement elementStatement(std::string_view kind, std::vector<Parameter> positional, std::vector<Parameter> options,
                           std::function<Strokes(Session&, const Arguments&)> draw, std::string_view help);

/// A cam's least radius of curvature, or its largest pressure angle.
Value camFigure(const Session& session, const Node& call, const Value& cam, bool isRadius);

void addWheelStatements(std::vector<Statement>& table);
void addElementStatements(std::vector<Statement>& table);
void addElementEditStatements(std::vector<Statement>& table);
void addDrawingFileStatements(std::vector<Statement>& table);

}  // namespace pawl

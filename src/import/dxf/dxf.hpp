#pragma once

// Drawings in the DXF format, R12 to 2018.

#include <map>
#include <optional>
#include <string>

#include "base/source.hpp"
#include "base/units.hpp"
#include "geometry/stroke.hpp"

namespace pawl::dxf {

/// Lengths are in the model's units.
struct Request {
  std::optional<double> unit;       // for a file that states none
  std::optional<double> tolerance;  // of fitted arcs
  std::string layers;               // separated by commas; empty for all that are shown
};

struct Contents {
  Strokes strokes;
  double unit = 1;
  std::map<std::string, size_t> skipped;  // entities, by type or by reason
};

/// The lines and curves of model space.
Contents read(const Source& source, const UnitSystem& units, const Request& request);

/// As R12 polylines, with every digit.
std::string write(const Strokes& strokes, const UnitSystem& units);

}  // namespace pawl::dxf

#pragma once

// The steps of mending. Those that return a number count the triangles that they dealt with.

#include "geometry/mending/edges.hpp"
#include "geometry/mending/mending.hpp"

namespace pawl {

/// Lets triangles share those of the listed vertices that are within `reach`, which is at least 1e-7 of their extent.
void weld(Mesh& mesh, std::span<const uint32_t> vertices, double reach);
/// Splits triangles where the end of an open edge lies within `reach` of their own open edge: at T-junctions.
size_t sew(Mesh& mesh, double reach);

/// Trades each triangle that is lower than `height`, and its neighbour, for two better ones. It opens no edge.
void flipSlivers(Mesh& mesh, double height);
size_t dropFlat(Mesh& mesh, double height);
/// Keeps one of the triangles on the same corners. With `dropsWalls`, none where solids touch.
size_t dropDoubled(Mesh& mesh, bool dropsWalls);

void windSheet(MendedMesh& mended, const Edges& edges);
/// Drops shells that are thinner than `thickness`. If all are, it changes nothing and returns false.
bool windSolids(MendedMesh& mended, const Edges& edges, double thickness);

}  // namespace pawl

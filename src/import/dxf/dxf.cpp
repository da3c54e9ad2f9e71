#include "import/dxf/dxf.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "base/error.hpp"
#include "base/words.hpp"
#include "geometry/lump.hpp"
#include "import/dxf/entities.hpp"
#include "import/rows.hpp"

namespace pawl::dxf {
namespace {

/// In metres, by the value of $INSUNITS.
constexpr auto kUnits = std::to_array<long double>({0, 0.0254L, 0.3048L, 1609.344L, 1e-3L, 1e-2L, 1, 1e3L, 2.54e-8L,
                                                    2.54e-5L, 0.9144L, 1e-10L, 1e-9L, 1e-6L, 0.1L, 10, 100});

class Reader {
 public:
  Reader(const Source& source, const Request& request)
      : top_(source.at(0)), request_(request), tags_(tagsOf(source)), records_(recordsOf(tags_)) {
    RowReader names(request.layers, ',');
    for (Row row; names.next(row);) {
      for (const std::string_view name : row.cells) wanted_.insert(upperCase(name));
    }
    for (size_t k = 0; k < records_.size(); ++k) {
      const Record& record = records_[k];
      if (record.type == "LAYER") layers_[record.name(2)] = {record.hasFlag(1), record.number(62) < 0};
      if (record.type == "BLOCK") blocks_[record.name(2)] = {&record, upTo(k, "ENDBLK")};
      if (record.type == "SECTION" && record.name(2) == "ENTITIES") entities_ = upTo(k, "ENDSEC");
    }
  }

  Contents read(const UnitSystem& units) {
    if (!entities_) throw Error(top_, "this file has no ENTITIES section; save the drawing as DXF");
    const double unit = contents_.unit = unitIn(units);
    draw(*entities_, {{}, {{unit, 0, 0}, {0, unit, 0}, {0, 0, unit}}}, "0", 0);
    const std::string known = alternatives(std::vector<std::string_view>(drawnOn_.begin(), drawnOn_.end()));
    for (const std::string& layer : wanted_) {
      if (!drawnOn_.contains(layer) && !known.empty())
        throw Error("the file has no lines or curves on a layer {}; expected {}", layer, known);
    }
    if (contents_.strokes.empty()) {
      throw Error("the file shows no lines or curves in model space; {}",
                  known.empty() ? "explode solids, regions and hatches into them" : "name a hidden LAYER: " + known);
    }
    return std::move(contents_);
  }

 private:
  using Records = std::span<const Record>;
  struct Layer {
    bool isFrozen = false, isOff = false;
  };
  struct Block {
    const Record* head;
    Records entities;
  };

  Records upTo(size_t head, std::string_view end) const {
    const Records rest = Records(records_).subspan(head + 1);
    const auto found =
        std::ranges::find_if(rest, [&](const Record& r) { return r.type == end || r.type == records_[head].type; });
    if (found == rest.end())
      throw Error(records_[head].place, "the file ends before this one's {}; save it again", end);
    return {rest.begin(), found};
  }

  double unitIn(const UnitSystem& units) const {
    const auto name = std::ranges::find_if(
        tags_, [](const Tag& tag) { return tag.code == 9 && sameWord(tag.value.text(), "$INSUNITS"); });
    const double code = tags_.end() - name > 1 ? name[1].number() : 0;
    if (code >= 1 && code < kUnits.size())
      return units.convert(1, {kUnits[static_cast<size_t>(code)], dimension::kLength});
    if (!request_.unit) throw Error("this DXF file states no unit that pawl knows; add one, as in UNIT = 1[mm]");
    return *request_.unit;
  }

  void countWork(double steps) {
    constexpr double kMostSteps = 5.0 * kMostPieces;
    steps_ += steps;
    if (steps_ > kMostSteps)
      throw Error("this drawing's blocks expand to over {} entities; export only the outlines", kMostSteps);
  }

  /// Why an entity is left out, or nothing. A layer that is asked for counts even if it is hidden.
  std::string objectionTo(const Record& entity, const std::string& layer) {
    if (entity.number(67) != 0) return "in paper space";
    if (entity.number(60) != 0) return "hidden";
    if (entity.type == "INSERT") return wanted_.empty() && layers_[layer].isFrozen ? "hidden" : "";
    if (!isOutline(entity)) return entity.type;
    drawnOn_.insert(layer);
    if (!wanted_.empty()) return wanted_.contains(layer) ? "" : "on other layers";
    return layers_[layer].isFrozen || layers_[layer].isOff || layer == "DEFPOINTS" ? "hidden" : "";
  }

  /// What a block has on layer 0 is on the layer of its INSERT.
  void draw(Records records, const Transform& place, const std::string& inherited, int depth) {
    countWork(static_cast<double>(records.size()));
    for (size_t k = 0; k < records.size(); ++k) {
      const Record& entity = records[k];
      if (entity.type == "VERTEX" || entity.type == "SEQEND") continue;
      const std::string own = entity.name(8), layer = own.empty() || own == "0" ? inherited : own;
      if (const std::string objection = objectionTo(entity, layer); !objection.empty()) {
        ++contents_.skipped[objection];
      } else if (entity.type == "INSERT") {
        insert(entity, place, layer, depth + 1);
      } else {
        std::ranges::copy(strokesOfEntity(records.subspan(k), place, request_.tolerance),
                          std::back_inserter(contents_.strokes));
        checkPieceCount(static_cast<double>(contents_.strokes.size()));
      }
    }
  }

  /// An array's steps turn with the block, and are not scaled.
  void insert(const Record& entity, const Transform& place, const std::string& layer, int depth) {
    constexpr int kDeepest = 64;
    constexpr unsigned kExternal = 4;
    const auto found = blocks_.find(entity.name(2));
    if (found == blocks_.end() || found->second.head->hasFlag(kExternal))
      throw Error(entity.place, "the block {} is not in this file; bind external references before saving",
                  entity.name(2));
    if (depth > kDeepest)
      throw Error(entity.place, "the block {} holds itself, or lies over {} deep; explode it", entity.name(2),
                  kDeepest);
    const auto& [head, entities] = found->second;
    const Vec3 base{head->number(10), head->number(20), head->number(30)};
    const Vec2 x = heading(entity.number(50) * kFullTurn / 360);
    const Transform turned =
        place * Transform{{}, ownAxesOf(entity)} *
        Transform{{entity.number(10), entity.number(20), entity.number(30)}, {{x.x, x.y, 0}, {-x.y, x.x, 0}}};
    const Axes scale{{entity.number(41, 1), 0, 0}, {0, entity.number(42, 1), 0}, {0, 0, entity.number(43, 1)}};
    const double columns = std::max(entity.number(70), 1.0), rows = std::max(entity.number(71), 1.0);
    const Vec2 step{entity.number(44), entity.number(45)};
    countWork(columns * rows);
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column)
        draw(entities, turned * Transform{Vec3{column * step.x, row * step.y, 0} - scale * base, scale}, layer, depth);
    }
  }

  Place top_;
  const Request& request_;
  std::vector<Tag> tags_;
  std::vector<Record> records_;
  std::optional<Records> entities_;
  std::map<std::string, Layer> layers_;
  std::map<std::string, Block> blocks_;
  std::set<std::string> wanted_, drawnOn_;
  double steps_ = 0;
  Contents contents_;
};

bool isInSpace(const Stroke& stroke) { return !stroke.piece.isArc() && (stroke.fromZ != 0 || stroke.toZ != 0); }

std::string polylineText(std::span<const Stroke> run) {
  const bool isClosed = run.size() > 1 && run.back().to() == run[0].from(), isFlat = !isInSpace(run[0]);
  std::string text = fmt::format("0\nPOLYLINE\n8\n0\n66\n1\n10\n0\n20\n0\n30\n{}\n70\n{}\n", isFlat ? run[0].fromZ : 0,
                                 (isClosed ? 1 : 0) + (isFlat ? 0 : 8));
  const auto addVertex = [&](Vec3 point, double bulge) {
    text += fmt::format("0\nVERTEX\n8\n0\n10\n{}\n20\n{}\n30\n{}\n42\n{}\n70\n{}\n", point.x, point.y, point.z, bulge,
                        isFlat ? 0 : 32);
  };
  for (const Stroke& stroke : run) addVertex(stroke.from(), stroke.piece.bulge);
  if (!isClosed) addVertex(run.back().to(), 0);
  return text + "0\nSEQEND\n8\n0\n";
}

}  // namespace

Contents read(const Source& source, const UnitSystem& units, const Request& request) {
  return Reader(source, request).read(units);
}

std::string write(const Strokes& strokes, const UnitSystem& units) {
  const auto* unit =
      std::ranges::find_if(kUnits, [&](long double size) { return std::abs(size / units.metres - 1) < 1e-9; });
  std::string text = fmt::format(
      "0\nSECTION\n2\nHEADER\n9\n$ACADVER\n1\nAC1009\n9\n$INSUNITS\n70\n{}\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n",
      unit - kUnits.begin());
  const auto isBreak = [](const Stroke& a, const Stroke& b) {
    return a.to() != b.from() || isInSpace(a) != isInSpace(b);
  };
  for (auto first = strokes.begin(); first != strokes.end();) {
    const auto last = std::adjacent_find(first, strokes.end(), isBreak), end = last == strokes.end() ? last : last + 1;
    text += polylineText({first, end});
    first = end;
  }
  return text + "0\nENDSEC\n0\nEOF\n";
}

}  // namespace pawl::dxf

// Force elements. Their laws are evaluated on the spot, so these are right at any instant.

#include "state/connection.hpp"
#include "state/measures.hpp"

namespace pawl::measure {
namespace {

template <class Get>
Vec3 ofConnector(const Snapshot& now, Item item, Get get) {
  const Connector& connector = now.model.connectors[item.id];
  return now.model.acts(connector) ? Vec3{get(connector)} : kUndefinedVector;
}

/// The sum of get(id, load) over the bodies of a force.
template <class Get>
Vec3 ofForce(const Snapshot& now, Item item, Get get) {
  const Force& applied = now.model.forces[item.id];
  if (!now.model.exists(item)) return kUndefinedVector;
  Reading law = readingOf(applied, now);
  Vec3 sum;
  const auto add = [&](BodyId id, const Load& load) { sum += Vec3{get(id, load)}; };
  return forEachLoad(applied, bodiesUnder(applied, now.model), now, law, add) ? sum : kUndefinedVector;
}

/// Below 0, a liquid's cell tells how much vapour there is.
Vec3 pressure(const Snapshot& now, Item item, uint32_t chamber) {
  return ofConnector(now, item, [&](const Connector& c) { return std::max(now.cell(c.pressures + chamber), 0.0); });
}

}  // namespace

Vec3 coordinate(const Snapshot& now, const QuantityItems& of) {
  return ofConnector(now, of[0], [&](const Connector& c) { return Connection(c, now).coordinate; });
}

Vec3 rate(const Snapshot& now, const QuantityItems& of) {
  return ofConnector(now, of[0], [&](const Connector& c) { return Connection(c, now).rate; });
}

Vec3 effort(const Snapshot& now, const QuantityItems& of) {
  return ofConnector(now, of[0], [&](const Connector& c) { return effortOf(c, now); });
}

Vec3 force(const Snapshot& now, const QuantityItems& of) {
  if (of[0].kind == ItemKind::Force) return ofForce(now, of[0], [](BodyId, const Load& load) { return load.force; });
  return ofConnector(now, of[0], [&](const Connector& c) { return Connection(c, now).onA.force * effortOf(c, now); });
}

Vec3 power(const Snapshot& now, const QuantityItems& of) {
  if (of[0].kind != ItemKind::Force) return {0 - effort(now, of).x * rate(now, of).x};
  return ofForce(now, of[0], [&](BodyId id, const Load& load) { return powerOf(load, id, now); });
}

Vec3 work(const Snapshot& now, const QuantityItems& of) {
  const Model& model = now.model;
  return {now.cell(of[0].kind == ItemKind::Force ? model.forces[of[0].id].work : model.connectors[of[0].id].work)};
}

Vec3 pressureA(const Snapshot& now, const QuantityItems& of) { return pressure(now, of[0], 0); }
Vec3 pressureB(const Snapshot& now, const QuantityItems& of) { return pressure(now, of[0], 1); }

}  // namespace pawl::measure

#include "state/reading.hpp"

#include <algorithm>
#include <cmath>

#include "base/error.hpp"

namespace pawl {
namespace {

using Kind = Sensor::Kind;

bool readsEach(const Sensor& sensor) {
  return sensor.kind == Kind::Quantity && std::ranges::count(sensor.items, ItemKind::Each, &Item::kind) > 0;
}

void store(Vec3 value, double* to) { to[0] = value.x, to[1] = value.y, to[2] = value.z; }

/// In the order of the bodies' ids. Of no bodies there is a sum, but nothing else.
Vec3 aggregate(const Sensor& sensor, const Snapshot& now) {
  Reading reading(*sensor.term, now);
  Vec3 all;
  double count = 0;
  now.model.forEachBody(sensor.items[0], [&](BodyId id) {
    reading.takeOf(id);
    const Vec3 one = reading.value();
    for (int axis = 0; axis < 3; ++axis) {
      const bool isExtreme = sensor.kind == Kind::Least ? one[axis] < all[axis] : one[axis] > all[axis];
      if (sensor.kind <= Kind::Mean) {
        all[axis] += one[axis];
      } else if (count == 0 || isExtreme || std::isnan(one[axis])) {
        all[axis] = one[axis];
      }
    }
    ++count;
  });
  return sensor.kind == Kind::Sum ? all : count == 0 ? kUndefinedVector : all / (sensor.kind == Kind::Mean ? count : 1);
}

double cellRate(uint32_t cell, const Snapshot& now, Formula Rate::* which) {
  const auto found = now.model.rates.find(cell);
  return found != now.model.rates.end() ? valueOf(found->second.*which, now).x : 0;
}

}  // namespace

Reading::Reading(const Formula& formula, const Snapshot& now, std::span<const double> arguments)
    : formula_(formula), now_(now), registers_(formula) {
  double* to = registers_.ofSensor(0);
  for (const Sensor& sensor : formula.sensors()) {
    switch (sensor.kind) {
      case Kind::Argument: *to = arguments[sensor.index]; break;
      case Kind::Time: *to = now.time(); break;
      case Kind::Interval: *to = now.interval; break;
      case Kind::Cell: *to = now.cell(sensor.index); break;
      case Kind::CellRate: *to = cellRate(sensor.index, now, &Rate::law); break;
      case Kind::CellBend: *to = cellRate(sensor.index, now, &Rate::bend); break;
      case Kind::Quantity:
        if (!readsEach(sensor)) store(quantities()[sensor.index].measure(now, sensor.items), to);
        break;
      default: store(aggregate(sensor, now), to); break;
    }
    to += 3;
  }
}

bool Reading::takeOf(BodyId each) {
  for (size_t k = 0; k < formula_.sensors().size(); ++k) {
    const Sensor& sensor = formula_.sensors()[k];
    if (!readsEach(sensor)) continue;
    QuantityItems items = sensor.items;
    std::ranges::replace(items, Item{ItemKind::Each, 0}, Item{ItemKind::Body, each});
    store(quantities()[sensor.index].measure(now_, items), registers_.ofSensor(k));
  }
  return take();
}

void Reading::fail(std::string_view subject, Place fallback) const {
  const Formula::Fault found = fault();
  Error error(Status::SimulationFailed, "at time {}: {} is not finite: {}",
              now_.model.units.show(now_.time(), dimension::kTime), subject, found.reason);
  error.placeAt(found.place.source != nullptr ? found.place : fallback);
  throw Error(error);
}

Vec3 valueOf(const Formula& formula, const Snapshot& now, std::span<const double> arguments) {
  Reading reading(formula, now, arguments);
  reading.take();
  return reading.value();
}

void Needs::add(const Formula& formula) {
  for (const Sensor& sensor : formula.sensors()) {
    if (sensor.term) add(*sensor.term), items.push_back(sensor.items[0]);
    if (sensor.kind != Kind::Quantity) continue;
    const Quantity& quantity = quantities()[sensor.index];
    most = std::max(most, quantity.reads);
    readsAccelerations |= quantity.reads == Reads::Forces;
    if (quantity.reads != Reads::Overlap) items.insert(items.end(), sensor.items.begin(), sensor.items.end());
  }
}

}  // namespace pawl

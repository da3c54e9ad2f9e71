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

void aim(QuantityItems& items, const Sensor& sensor, BodyId each) {
  items = sensor.items;
  for (size_t k = 0; k < items.size(); ++k) {
    if (sensor.items[k].kind == ItemKind::Each) items[k] = {ItemKind::Body, each};
  }
}

Vec3 measureOne(const Sensor& sensor, const Snapshot& now, BodyId each) {
  if (!readsEach(sensor)) return quantities()[sensor.index].measure(now, sensor.items);
  QuantityItems items;
  aim(items, sensor, each);
  return each != kNone ? quantities()[sensor.index].measure(now, items) : Vec3{};
}

void store(Vec3 value, double* to) { to[0] = value.x, to[1] = value.y, to[2] = value.z; }

/// In the order of the bodies' ids. Of no bodies there is a sum, but nothing else.
Vec3 aggregate(const Sensor& sensor, const Snapshot& now) {
  const int axes = static_cast<int>(sensor.term->outputs());
  Vec3 all;
  double count = 0;
  Readings::forEach(now.model.bodiesOf(sensor.items[0]), {*sensor.term, now}, [&](BodyId, const Readings& term) {
    for (int axis = 0; axis < axes; ++axis) {
      const double one = term[axis];
      if (sensor.kind <= Kind::Mean) {
        all[axis] += one;
      } else if (count == 0 || (sensor.kind == Kind::Least ? one < all[axis] : one > all[axis]) || std::isnan(one)) {
        all[axis] = one;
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

Reading::Reading(const Formula& formula, const Snapshot& now, std::span<const double> arguments, BodyId each)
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
      case Kind::Quantity: store(measureOne(sensor, now, each), to); break;
      default: store(aggregate(sensor, now), to); break;
    }
    to += 3;
  }
}

bool Readings::take(std::span<const BodyId> ids) {
  const std::vector<Sensor>& sensors = shared_.formula_.sensors();
  for (size_t k = 0; k < sensors.size(); ++k) {
    if (!readsEach(sensors[k])) continue;
    std::array<QuantityItems, kWidth> items;
    for (size_t lane = 0; lane < ids.size(); ++lane) aim(items[lane], sensors[k], ids[lane]);
    const auto measure = quantities()[sensors[k].index].measure;
    double *x = columns_.ofSensor(k, 0), *y = columns_.ofSensor(k, 1), *z = columns_.ofSensor(k, 2);
    for (size_t lane = 0; lane < ids.size(); ++lane) {
      const Vec3 value = measure(shared_.now_, items[lane]);
      x[lane] = value.x, y[lane] = value.y, z[lane] = value.z;
    }
  }
  return shared_.formula_.run(columns_, ids.size(), shared_.now_.board);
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

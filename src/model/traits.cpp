#include "model/traits.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

namespace pawl {
namespace {

size_t hashOf(const Traits& t) {
  size_t hash = 0;
  const auto mix = [&](auto... values) { (boost::hash_combine(hash, std::hash<decltype(values)>()(values)), ...); };
  const Tensor inertia = t.inertia.value_or(Tensor{});
  for (const Vec3 v : {t.normal, t.color, t.force, t.moment, inertia.diagonal, inertia.products}) mix(v.x, v.y, v.z);
  mix(t.cluster, t.group, t.supergroup, t.material, t.density, t.youngModulus, t.poissonRatio, t.mass, t.speedLimit);
  mix(t.contact.stiffness, t.contact.restitution, t.contact.friction, t.contact.staticFriction,
      t.contact.rollingFriction);
  if (t.solid) mix(t.solid->volume(), t.solid->radius());
  return hash;
}

}  // namespace

uint32_t TraitsPool::acquire(const Traits& traits) {
  if (latest_ == kNone || entries_[latest_].traits != traits) {
    const size_t hash = hashOf(traits);
    const auto [begin, end] = byHash_.equal_range(hash);
    const auto known = std::find_if(begin, end, [&](const auto& entry) { return (*this)[entry.second] == traits; });
    if (known != end) {
      latest_ = known->second;
    } else {
      if (unused_.empty()) {
        unused_.push_back(static_cast<uint32_t>(entries_.size()));
        entries_.push_back({traits});
      } else {
        entries_[unused_.back()] = {traits};
      }
      latest_ = unused_.back();
      unused_.pop_back();
      byHash_.emplace(hash, latest_);
    }
  }
  ++entries_[latest_].users;
  return latest_;
}

void TraitsPool::reindex() {
  byHash_.clear(), latest_ = kNone;
  for (uint32_t index = 0; index < entries_.size(); ++index) {
    if (entries_[index].users > 0) byHash_.emplace(hashOf((*this)[index]), index);
  }
}

void TraitsPool::release(uint32_t index) {
  if (--entries_[index].users > 0) return;
  const auto [begin, end] = byHash_.equal_range(hashOf((*this)[index]));
  entries_[index].traits.solid = {};
  byHash_.erase(std::find_if(begin, end, [&](const auto& entry) { return entry.second == index; }));
  unused_.push_back(index);
  latest_ = kNone;
}

}  // namespace pawl

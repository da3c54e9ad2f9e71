#include "model/name_patterns.hpp"

#include <cctype>

namespace pawl {
namespace {

bool fits(std::string_view name, std::string_view pattern) {
  const auto isSame = [](unsigned char a, unsigned char b) { return std::toupper(a) == std::toupper(b); };
  size_t at = 0, afterStar = 0, retry = 0;
  for (size_t k = 0; k < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      afterStar = ++at, retry = k;
    } else if (at < pattern.size() && (pattern[at] == '?' || isSame(pattern[at], name[k]))) {
      ++at, ++k;
    } else if (afterStar > 0) {
      at = afterStar, k = ++retry;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

}  // namespace

bool clusterFits(const BodySet& cluster, std::string_view pattern) {
  return fits(cluster.name, pattern) || fits(cluster.name + "[]", pattern);
}

bool bodyFits(const Model& model, BodyId id, std::string_view pattern) {
  const uint32_t cluster = model.traitsOf(id).cluster;
  return cluster != kNone ? clusterFits(model.sets[cluster], pattern)
                          : fits(model.labels[model.bodies[id].label], pattern);
}

}  // namespace pawl

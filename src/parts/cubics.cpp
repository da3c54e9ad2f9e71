#include "parts/cubics.hpp"

#include "base/archive.hpp"
#include "parts/interpolation.hpp"
#include "parts/noise.hpp"

namespace pawl {
namespace {

void keepRoutine(Archive& archive, std::shared_ptr<const Cubics>& cubics, int& order) {
  bool isTable = cubics && cubics->isTable();
  archive("order", order)("is_table", isTable);
  const auto load = [&] {
    const std::shared_ptr<Cubics> made = isTable ? emptyTable() : std::make_shared<Noise>(0, 0, 0);
    archive.here(*made);
    return made;
  };
  archive.within("cubics", [&] {
    archive.shared(cubics, load, [&](const Cubics& held) { archive.here(const_cast<Cubics&>(held)); });
  });
}

}  // namespace

void Noise::keep(Archive& archive) { archive("seed", seed_)("octaves", octaves_)("ratio", ratio_); }

void CubicsRoutine::save(Archive& archive) const {
  std::shared_ptr<const Cubics> cubics = cubics_;
  int order = order_;
  keepRoutine(archive, cubics, order);
}

std::shared_ptr<const Routine> loadCubics(Archive& archive) {
  std::shared_ptr<const Cubics> cubics;
  int order = 0;
  keepRoutine(archive, cubics, order);
  return std::make_shared<CubicsRoutine>(cubics, order);
}

}  // namespace pawl

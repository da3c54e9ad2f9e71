#include <doctest/doctest.h>

#include "physics/forces/attraction.hpp"
#include "physics/forces/stickiness.hpp"
#include "tests/physics/cloud.hpp"

#ifdef PAWL_HAS_WIDE_KERNELS

namespace pawl {

extern const Kernels kWideKernels;

namespace {

TEST_CASE("four lanes and eight give the same attraction and stickiness" *
          doctest::skip(&bestKernels() == &kBaselineKernels)) {
  Cloud cloud;
  for (int k = 0; k < 701; ++k) {
    const Vec3 centre = cloud.randomVector(8), velocity = cloud.randomVector(1);
    cloud.add(centre, cloud.uniform(0.5, 1.5), 1 + k % 5, velocity, k % 3 == 0 ? kNone : 0);
  }
  cloud.model.gravitation = {{{ItemKind::Cluster, 0}}, 0.7, 0.01};
  cloud.model.sets[0].stickiness = {2, 0.3};
  const std::vector<Load> attraction = cloud.loadsOf(Attraction(cloud.model, kAvx2Kernels));
  const std::vector<Load> stickiness = cloud.loadsOf(StickyCluster(cloud.model, 0, kAvx2Kernels));
  for (const Kernels* kernels : {&kWideKernels, &bestKernels()}) {
    CHECK(haveSameBits(cloud.loadsOf(Attraction(cloud.model, *kernels), 2), attraction));
    CHECK(haveSameBits(cloud.loadsOf(StickyCluster(cloud.model, 0, *kernels), 2), stickiness));
  }
}

}  // namespace
}  // namespace pawl

#endif

#include <doctest/doctest.h>

#include <algorithm>

#include "tests/solver/scene.hpp"

namespace pawl {

#ifdef PAWL_HAS_WIDE_KERNELS
/// The code for AVX-512's eight lanes, compiled so that any processor with AVX2 runs it.
extern const Kernels kWideKernels;
#endif

namespace {

constexpr int kEnoughForFiveThreads = 2050;

struct Witness : Observer {
  int threads = 0, stiffenings = 0;

  void begin(const RunPlan& plan) override { threads = plan.threads; }
  void event(const Event& event) override { stiffenings += event.kind == "stiffen" ? 1 : 0; }
};

struct Starer : Witness {
  Attention wanted;
  uint64_t looks = 0;

  std::vector<BodyId> watchedBodies() const override { return {7, 50, 123}; }
  std::optional<Attention> attention(double /*time*/, double /*next*/) override { return wanted; }
  std::optional<double> observe(const Snapshot& /*now*/, const Cycle& /*cycle*/) override {
    ++looks;
    return {};
  }
};

/// Two runs, so that the second starts from stored contacts.
State afterTwoRuns(Scene scene, int threads, const Kernels& kernels, Witness& witness) {
  for (const double duration : {2.5e-3, 1e-3}) {
    simulate(scene.model, scene.state, {.duration = duration, .threads = threads, .kernels = &kernels}, witness);
  }
  return scene.state;
}

std::vector<const Kernels*> fusedKernels() {
  std::vector<const Kernels*> usable;
#ifdef PAWL_HAS_WIDE_KERNELS
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) usable = {&kAvx2Kernels, &kWideKernels};
  if (&bestKernels() == &kAvx512Kernels) usable.push_back(&kAvx512Kernels);
#endif
  return usable;
}

TEST_CASE("the bits do not depend on the number of threads") {
  for (const NamedMix& named : allMixes()) {
    CAPTURE(named.name);
    const Scene scene = sceneOf(named.mix, kEnoughForFiveThreads);
    Witness witness;
    const State alone = afterTwoRuns(scene, 1, bestKernels(), witness);
    CHECK(alone.contacts.size() > 100);
    if (named.mix == Mix::Automatic) CHECK(witness.stiffenings > 0);
    for (const int threads : {2, 3, 5}) {
      CAPTURE(threads);
      CHECK(fingerprint(afterTwoRuns(scene, threads, bestKernels(), witness)) == fingerprint(alone));
      CHECK(witness.threads == threads);
    }
  }
}

TEST_CASE("four lanes and eight give the same bits" * doctest::skip(fusedKernels().empty())) {
  for (const NamedMix& named : allMixes()) {
    CAPTURE(named.name);
    const Scene scene = sceneOf(named.mix, 850);
    Witness witness;
    const uint64_t expected = fingerprint(afterTwoRuns(scene, 1, *fusedKernels().front(), witness));
    for (const Kernels* kernels : fusedKernels()) {
      const std::string table = kernels->name;
      CAPTURE(table);
      CHECK(fingerprint(afterTwoRuns(scene, 2, *kernels, witness)) == expected);
    }
  }
}

TEST_CASE("the baseline kernels agree with the best to rounding") {
  for (const NamedMix& named : allMixes()) {
    CAPTURE(named.name);
    Scene best = sceneOf(named.mix, 500), baseline = best;
    best.run({.duration = 2e-4});
    baseline.run({.duration = 2e-4, .kernels = &kBaselineKernels});
    double worst = 0;
    best.model.forEachBody(kEverything, [&](BodyId id) {
      worst = std::max(worst, norm(best.state.bodies[id].velocity - baseline.state.bodies[id].velocity));
    });
    CHECK(!best.state.contacts.empty());
    CHECK(worst < 1e-8);
  }
}

TEST_CASE("looking at every cycle changes no bit") {
  using enum Attention::Bodies;
  for (const NamedMix& named : allMixes()) {
    CAPTURE(named.name);
    const Scene scene = sceneOf(named.mix, 300);
    Witness blind;
    const State unseen = afterTwoRuns(scene, 1, bestKernels(), blind);
    for (const Attention wanted : {Attention{Watched}, Attention{None, true}, Attention{All, true, true}}) {
      Starer starer;
      starer.wanted = wanted;
      CHECK(fingerprint(afterTwoRuns(scene, 1, bestKernels(), starer)) == fingerprint(unseen));
      CHECK(starer.looks >= unseen.cycles);
    }
  }
}

}  // namespace
}  // namespace pawl

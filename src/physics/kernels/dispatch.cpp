#include <cstdlib>
#include <vector>

#include "base/error.hpp"
#include "base/words.hpp"
#include "physics/kernels/kernels.hpp"

namespace pawl {

const Kernels& bestKernels() {
  std::vector<const Kernels*> usable{&kBaselineKernels};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) usable.push_back(&kAvx2Kernels);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
    usable.push_back(&kAvx512Kernels);
  }
#endif
  const char* wanted = std::getenv("PAWL_SIMD");
  if (wanted == nullptr || *wanted == '\0') return *usable.back();
  std::vector<std::string_view> names;
  for (const Kernels* kernels : usable) {
    if (sameWord(kernels->name, wanted)) return *kernels;
    names.emplace_back(kernels->name);
  }
  throw Error("PAWL_SIMD is \"{}\"; this processor runs {}", wanted, alternatives(names));
}

}  // namespace pawl

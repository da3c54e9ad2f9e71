#include "batch/optimize/preparation.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "batch/bytes.hpp"
#include "batch/hash.hpp"
#include "batch/optimize/evolution.hpp"
#include "results/kept_command.hpp"

namespace pawl {
namespace {

/// All that decides the history. Files count by what they hold, since nodes may see them under other paths.
std::string identityOf(const OptimizeOptions& options) {
  const MacroInput& input = options.macro.input;
  std::vector<uint64_t> files;
  for (const auto& [named, copy] : input.files->copies) {
    std::ifstream file(input.files->locate(named), std::ios::binary);
    files.push_back(hashOf(std::string(std::istreambuf_iterator<char>(file), {})));
  }
  std::ranges::sort(files);
  const SearchPlan plan = planSearch(options);
  const std::string all = pack(files, input.settings, input.until.value_or(""), options.macro.isStrict, options.varied,
                               options.constraints, options.objective, options.maximizes, plan.budget, plan.population,
                               plan.tolerance, plan.seed, options.repeats, options.timeout.value_or(0));
  return fmt::format("pawl {} optimize {:016x}\n", PAWL_VERSION, hashOf(all));
}

}  // namespace

SearchPlan planSearch(const OptimizeOptions& options) {
  const size_t dimensions = options.varied.size();
  const size_t budget = options.budget ? *options.budget / options.repeats : 400 * dimensions;
  const size_t roomy = std::max<size_t>(12, 8 * dimensions);
  const size_t population = options.population.value_or(std::clamp(budget / 5, kSmallestPopulation, roomy));
  if (budget <= population) {
    throw Error("the first generation alone takes {} cases; raise --budget{}", population * options.repeats,
                options.population ? ", or lower --population" : "");
  }
  return {dimensions, budget, population, options.tolerance, options.seed};
}

std::optional<std::filesystem::path> startFolder(SweepFolder& folder, const OptimizeOptions& options,
                                                 const Program& program) {
  const MacroOptions& macro = options.macro;
  const std::string identity = identityOf(options);
  std::optional<std::filesystem::path> aside = options.continues ? std::nullopt : folder.clear(macro.overwrites);
  folder.settle(identity);
  std::vector<const Source*> loaded;
  loaded.reserve(program.files.size());
  for (const Source& file : program.files) loaded.push_back(&file);
  if (hasKeptCommand(folder.path()) || !keepCommand(folder.path(), macro.words, *macro.input.files, loaded)) {
    for (const auto& [named, copy] : readKeptCommand(folder.path()).files.copies)
      macro.input.files->copies[named] = copy;
  }
  return aside;
}

}  // namespace pawl

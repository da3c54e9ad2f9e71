#include "batch/folder_start.hpp"

#include <algorithm>
#include <fstream>

#include "batch/bytes.hpp"
#include "batch/hash.hpp"
#include "results/kept_command.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;

uint64_t hashOfFile(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string piece(1 << 16, '\0');
  uint64_t hash = 0;
  while (file.read(piece.data(), static_cast<std::streamsize>(piece.size())).gcount() > 0)
    hash = hashOf(std::string_view(piece).substr(0, file.gcount()), hash);
  return hash;
}

/// Files count by what they hold, since nodes may see them under other paths.
std::string identityOf(const MacroOptions& macro, std::string_view plan) {
  const MacroInput& input = macro.input;
  std::vector<uint64_t> files;
  files.reserve(input.files->copies.size());
  for (const auto& [named, copy] : input.files->copies) files.push_back(hashOfFile(input.files->locate(named)));
  std::ranges::sort(files);
  const std::string all = pack(files, input.settings, input.until.value_or(""), macro.isStrict);
  return fmt::format("pawl {} {:016x}\n", PAWL_VERSION, hashOf(plan, hashOf(all)));
}

}  // namespace

std::optional<fs::path> startFolder(SweepFolder& folder, const MacroOptions& macro, const Program& program,
                                    std::string_view plan, bool continues) {
  const std::string identity = identityOf(macro, plan);
  std::optional<fs::path> aside = continues ? std::nullopt : folder.clear(macro.overwrites);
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

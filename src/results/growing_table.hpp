#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/model.hpp"
#include "results/output_folder.hpp"

namespace pawl {

/// A CSV file that gains rows as a macro runs. A checkpoint holds its length, so that a resumed run can cut it back.
struct GrowingTable {
  std::string_view file;
  std::string pending;  // not yet on the disk
  uint64_t bytes = 0;   // on the disk

  bool isBegun() const { return bytes > 0 || !pending.empty(); }
  void flush(const OutputFolder& folder);
  /// Takes over the file in the folder `from`, as far as `bytes`. False if it is shorter than that.
  bool cutBack(const OutputFolder& folder, const std::filesystem::path& from);
};

/// A body's name as a cell; empty for kNone.
std::string csvName(const Model& model, BodyId id);

}  // namespace pawl

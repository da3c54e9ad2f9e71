#pragma once

#include <string_view>
#include <vector>

#include "base/source.hpp"
#include "import/table.hpp"

namespace pawl {

/// What the top of a file says about its table.
struct Layout {
  char separator;
  std::vector<Column> columns;
  std::string_view data;  // the text from the first row of data on
};

/// Finds the separator, and tells titles, the header and the row of units from the data.
Layout findLayout(const Source& source);

}  // namespace pawl

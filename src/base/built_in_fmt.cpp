// Compiles in the one function of fmt's that pawl calls, so that the linker can drop the shared library. That library
// and the C++ library which it loads would add a quarter to the time of a small run.

#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace pawl {

using FormatFunction = std::string (*)(fmt::string_view, fmt::format_args);
extern const FormatFunction kFormatFunction = fmt::vformat;

}  // namespace pawl

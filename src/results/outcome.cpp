#include "results/outcome.hpp"

namespace pawl {

void checkFormatVersion(int version, const std::filesystem::path& file) {
  if (version <= kFormatVersion) return;
  throw Error("\"{}\" is in format {}, and this pawl reads up to {}; use a later pawl", file.string(), version,
              kFormatVersion);
}

std::string show(const Datum& datum) {
  if (const auto* v = std::get_if<Vec3>(&datum)) return fmt::format("({:.15g}, {:.15g}, {:.15g})", v->x, v->y, v->z);
  if (const auto* number = std::get_if<double>(&datum)) return fmt::format("{:.15g}", *number);
  return std::get<std::string>(datum);
}

const char* Outcome::statusWord() const {
  if (!status) return "running";
  switch (*status) {
    case Status::Done: return "ok";
    case Status::ExpectationFailed: return "expectation_failed";
    case Status::Stopped: return "stopped";
    default: return "failed";
  }
}

}  // namespace pawl

#include "cli/batch_options.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace pawl {

CLI::Validator numberFrom(double least, double most) {
  const auto complain = [=](const std::string& text) {
    const double number = std::strtod(text.c_str(), nullptr);
    return number >= least && number <= most ? "" : fmt::format("expected {} to {}, found {}", least, most, text);
  };
  return {complain, ""};
}

void addPoolOptions(CLI::App& command, std::optional<int>& jobs, std::optional<double>& timeout) {
  command.add_option("--jobs", jobs, "The runs at a time; by default one for each core")
      ->type_name("N")
      ->check(numberFrom(1, 4096));
  command.add_option("--timeout", timeout, "Fail a run after this much wall time")
      ->type_name("SECONDS")
      ->check(numberFrom(1e-3, 1e9));
}

}  // namespace pawl

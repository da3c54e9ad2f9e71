#pragma once

// Runs macro text as `pawl run` and `pawl check` do, in a temporary folder.

#include <filesystem>
#include <initializer_list>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "language/macro.hpp"

namespace pawl::test {

inline const std::string kSi = "SET UNITS (m_kg_s)\n";
/// Two lines, which leave a free ball at the origin that moves along X at 1 m/s.
inline const std::string kBall = kSi + "CREATE OBJECT (ball, SPHERE, 0, 0, 0, 0.1, VELOCITY = (1, 0, 0))\n";

struct Reply {
  int status;
  std::string out, err;
};

class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  std::filesystem::path path(std::string_view name) const { return folder_ / name; }
  void write(std::string_view name, std::string_view text) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const;
  nlohmann::json summary(const std::string& folder = "out") const;

  /// The macro is main.macro, and its results go to out. The reply names files without the temporary folder.
  Reply run(std::string_view macro) const { return perform(runMacro, macro); }
  Reply check(std::string_view macro) const { return perform(checkMacro, macro); }

  MacroOptions options;
  bool isQuiet = true;

 private:
  Reply perform(Status (*command)(const MacroOptions&, Console), std::string_view macro) const;

  std::filesystem::path folder_;
};

/// A macro, and all that it prints or a part of its error report.
struct Case {
  std::string_view macro, expected;
};

bool contains(std::string_view text, std::string_view part);
void checkContains(const std::string& text, std::string_view part);
void checkPrints(const Reply& reply, std::string_view lines);
void checkRefused(const Reply& reply, std::string_view part);

/// Each case's macro follows `prelude`.
void checkPrints(const std::string& prelude, std::initializer_list<Case> cases);
/// Nothing may have been run or written, either.
void checkRefused(const std::string& prelude, std::initializer_list<Case> cases);
/// The macro has at least one EXPECT, and all of them hold.
void checkHolds(const std::string& macro, const Sandbox& sandbox = {});

}  // namespace pawl::test

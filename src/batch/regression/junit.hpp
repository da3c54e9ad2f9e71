#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace pawl {

/// What became of one macro under `pawl test`.
struct TestVerdict {
  enum class Kind : uint8_t {
    Passed,
    Failed,  // an EXPECT did not hold, or none ran
    Broken,  // bad input, a failed simulation, a crash or the time limit
    NotRun,
  };

  std::string file;
  Kind kind = Kind::NotRun;
  std::string reason;           // one line
  std::string printed, errors;  // its standard output and error
  double seconds = 0;
};

/// A JUnit report. It is well-formed XML whatever bytes the verdicts hold.
std::string junitOf(std::span<const TestVerdict> verdicts, double seconds);

}  // namespace pawl

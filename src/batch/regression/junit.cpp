#include "batch/regression/junit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

namespace pawl {
namespace {

using Kind = TestVerdict::Kind;

std::string validUtf8(const std::string& bytes) {
  using Json = nlohmann::json;
  return Json::parse(Json(bytes).dump(-1, ' ', false, Json::error_handler_t::replace));
}

/// For attributes and text alike. XML cannot hold most control characters, U+FFFE or U+FFFF, even as references.
std::string escaped(const std::string& bytes) {
  constexpr std::string_view kByReference = "<>&\"'\t\n\r", kReplacement = "\uFFFD";
  std::string text;
  for (const char byte : validUtf8(bytes)) {
    if (kByReference.find(byte) != std::string_view::npos) {
      text += fmt::format("&#{};", int{byte});
    } else if (static_cast<unsigned char>(byte) < ' ') {
      text += kReplacement;
    } else {
      text += byte;
      if (text.ends_with("\uFFFE") || text.ends_with("\uFFFF")) text.back() = kReplacement.back();
    }
  }
  return text;
}

std::string elementOf(const TestVerdict& verdict) {
  const std::filesystem::path file = verdict.file;
  std::string xml = fmt::format("    <testcase classname=\"{}\" name=\"{}\" file=\"{}\" time=\"{:.3f}\">\n",
                                escaped(file.has_parent_path() ? file.parent_path().string() : "."),
                                escaped(file.filename().string()), escaped(verdict.file), verdict.seconds);
  const auto add = [&](std::string_view tag, const std::string& attributes, const std::string& text) {
    xml += fmt::format("      <{0}{1}>{2}</{0}>\n", tag, attributes, escaped(text));
  };
  if (verdict.kind != Kind::Passed) {
    const char* tag = verdict.kind == Kind::Failed ? "failure" : verdict.kind == Kind::Broken ? "error" : "skipped";
    add(tag, fmt::format(" message=\"{}\"", escaped(verdict.reason)), verdict.errors);
  }
  if (!verdict.printed.empty()) add("system-out", "", verdict.printed);
  if (verdict.kind == Kind::Passed && !verdict.errors.empty()) add("system-err", "", verdict.errors);
  return xml + "    </testcase>\n";
}

}  // namespace

std::string junitOf(std::span<const TestVerdict> verdicts, double seconds) {
  const auto count = [&](Kind kind) { return std::ranges::count(verdicts, kind, &TestVerdict::kind); };
  const std::string totals = fmt::format(R"(name="pawl" tests="{}" failures="{}" errors="{}" time="{:.3f}")",
                                         verdicts.size(), count(Kind::Failed), count(Kind::Broken), seconds);
  std::string xml =
      fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {0}>\n  <testsuite {0} skipped=\"{1}\">\n",
                  totals, count(Kind::NotRun));
  for (const TestVerdict& verdict : verdicts) xml += elementOf(verdict);
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace pawl

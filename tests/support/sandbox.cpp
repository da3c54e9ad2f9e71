#include "support/sandbox.hpp"

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

namespace pawl::test {

namespace fs = std::filesystem;

Sandbox::Sandbox() {
  std::string name = (fs::temp_directory_path() / "pawl-test-XXXXXX").string();
  REQUIRE(mkdtemp(name.data()) != nullptr);
  folder_ = name;
  options.input.file = path("main.macro");
  options.folder = path("out");
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

void Sandbox::write(std::string_view name, std::string_view text) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << text;
}

std::string Sandbox::read(std::string_view name) const {
  REQUIRE_MESSAGE(has(name), std::string(name));
  std::ostringstream text;
  text << std::ifstream(path(name), std::ios::binary).rdbuf();
  return text.str();
}

bool Sandbox::has(std::string_view name) const { return fs::exists(path(name)); }

nlohmann::json Sandbox::summary(const std::string& folder) const {
  return nlohmann::json::parse(read(folder + "/summary.json"));
}

Reply Sandbox::perform(Status (*command)(const MacroOptions&, Console), std::string_view macro) const {
  write("main.macro", macro);
  std::ostringstream out, err;
  *options.input.files = {};
  const Status status = command(options, {out, err, isQuiet});
  std::string report = err.str();
  const std::string prefix = folder_.string() + '/';
  for (size_t at = 0; (at = report.find(prefix, at)) != std::string::npos;) report.erase(at, prefix.size());
  return {static_cast<int>(status), out.str(), report};
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

void checkContains(const std::string& text, std::string_view part) {
  CHECK_MESSAGE(contains(text, part), "no \"", std::string(part), "\" in:\n", text);
}

void checkPrints(const Reply& reply, std::string_view lines) {
  INFO(reply.err);
  CHECK(reply.status == 0);
  if (reply.status == 0) CHECK(reply.out == std::string(lines) + '\n');
}

void checkRefused(const Reply& reply, std::string_view part) {
  CHECK(reply.status == 2);
  checkContains(reply.err, part);
}

void checkPrints(const std::string& prelude, std::initializer_list<Case> cases) {
  for (const Case& row : cases) {
    const std::string macro = prelude + std::string(row.macro);
    INFO(macro);
    checkPrints(Sandbox().run(macro), row.expected);
  }
}

void checkRefused(const std::string& prelude, std::initializer_list<Case> cases) {
  for (const Case& row : cases) {
    const std::string macro = prelude + std::string(row.macro);
    INFO(macro);
    const Sandbox sandbox;
    checkRefused(sandbox.run(macro), row.expected);
    CHECK_FALSE(sandbox.has("out"));
  }
}

void checkHolds(const std::string& macro, const Sandbox& sandbox) {
  const Reply reply = sandbox.run(macro);
  INFO(reply.err);
  REQUIRE(reply.status == 0);
  CHECK_FALSE(sandbox.summary().at("expectations").empty());
}

}  // namespace pawl::test

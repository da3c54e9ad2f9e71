#include "results/kept_command.hpp"

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "results/outcome.hpp"
#include "results/output_folder.hpp"

namespace pawl {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

/// A path or an argument need not be UTF-8, which JSON's strings must be.
Json jsonOf(const std::string& bytes) {
  const Json text = bytes;
  const bool isValid = text.dump(-1, ' ', false, Json::error_handler_t::ignore) ==
                       text.dump(-1, ' ', false, Json::error_handler_t::replace);
  return isValid ? text : Json(std::vector<uint8_t>(bytes.begin(), bytes.end()));
}

std::string bytesOf(const Json& json) {
  if (json.is_string()) return json;
  const std::vector<uint8_t> bytes = json;
  return {bytes.begin(), bytes.end()};
}

/// Returns the name of each file's copy. Two paths to one file share a copy.
std::map<std::string, std::string> copyInto(const fs::path& draft, const InputFiles& files,
                                            std::span<const Source* const> loaded) {
  std::map<std::string, const Source*> texts;
  for (const Source* source : loaded) texts[source->name()] = source;
  std::map<fs::path, std::string> made;
  std::map<std::string, std::string> names;
  for (const bool isLoaded : {true, false}) {
    for (const auto& [named, copy] : files.copies) {
      const fs::path from = copy.empty() ? files.base / named : copy;
      std::error_code isMissing;
      if (texts.contains(named) != isLoaded || (!isLoaded && !fs::is_regular_file(from, isMissing))) continue;
      const fs::path real = fs::canonical(from, isMissing);
      const std::string name = fmt::format("{}_{:.200}", made.size() + 1, fs::path(named).filename().string());
      const auto [entry, isNew] = made.try_emplace(isMissing ? from : real, name);
      names[named] = entry->second;
      if (isNew && isLoaded) writeFile(draft / name, texts[named]->text());
      if (isNew && !isLoaded) fs::copy_file(from, draft / name);
    }
  }
  return names;
}

}  // namespace

JobStart JobStart::present() {
  const char *job = std::getenv("SLURM_JOB_ID"), *cluster = std::getenv("SLURM_CLUSTER_NAME"),
             *restarts = std::getenv("SLURM_RESTART_COUNT");
  if (job == nullptr) return {};
  if (const char* array = std::getenv("SLURM_ARRAY_JOB_ID")) job = array;  // its elements may share a folder
  return {fmt::format("{}:{}", cluster == nullptr ? "" : cluster, job),
          restarts == nullptr ? 0 : static_cast<int>(std::strtol(restarts, nullptr, 10))};
}

bool keepCommand(const fs::path& folder, std::span<const std::string> words, InputFiles& files,
                 std::span<const Source* const> loaded) {
  return whileWriting(folder / kInputFolder, [&] {
    const fs::path draft = makeDraftFolder(folder / kInputFolder);
    const std::map<std::string, std::string> names = copyInto(draft, files, loaded);
    Json json{{"format_version", kFormatVersion}, {"command", Json::array()}, {"files", Json::array()}};
    json["current_folder"] = jsonOf(files.base.empty() ? fs::current_path() : files.base);
    for (const std::string& word : words) json["command"].push_back(jsonOf(word));
    for (const auto& [named, name] : names) json["files"].push_back({{"path", jsonOf(named)}, {"copy", jsonOf(name)}});
    if (const JobStart start = JobStart::present(); !start.job.empty())
      json["slurm"] = {{"job", jsonOf(start.job)}, {"restarts", start.restarts}};
    writeFile(draft / kCommandFile, json.dump(2) + '\n');

    std::error_code isTaken;
    fs::rename(draft, folder / kInputFolder, isTaken);
    if (isTaken && !hasKeptCommand(folder)) throw std::system_error(isTaken);
    if (isTaken) return fs::remove_all(draft), false;
    for (const auto& [named, name] : names) files.copies[named] = folder / kInputFolder / name;
    return true;
  });
}

void refuseInputsWithin(const fs::path& folder, InputFiles& files) {
  std::error_code isMissing;
  const fs::path real = fs::canonical(folder, isMissing);
  if (isMissing) return;
  for (const auto& [named, copy] : files.copies) {
    const fs::path file = files.locate(named), whole = fs::canonical(file, isMissing);
    if (isMissing || std::ranges::mismatch(real, whole).in1 != real.end()) continue;
    throw Error(R"(the input "{}" lies in "{}", which the results would replace; choose another --out)", file.string(),
                folder.string());
  }
}

std::string describeMove(const fs::path& aside) {
  const Json summary = Json::parse(std::ifstream(aside / kSummaryFile), nullptr, false);
  const bool isUnfinished = !summary.is_object() || summary.value("status", Json()) == "stopped";
  return fmt::format(
      "Earlier results were moved to {}{}", aside.string(),
      isUnfinished && hasKeptCommand(aside) ? "; they are unfinished, and `pawl resume` can continue them there" : "");
}

bool hasKeptCommand(const fs::path& folder) {
  std::error_code isMissing;
  return fs::is_regular_file(folder / kInputFolder / kCommandFile, isMissing);
}

KeptCommand readKeptCommand(const fs::path& folder) {
  if (!hasKeptCommand(folder))
    throw Error("\"{}\" holds no run, sweep or optimisation; name the folder that its --out gave", folder.string());
  const fs::path file = folder / kInputFolder / kCommandFile;
  try {
    const Json json = Json::parse(readTextFile(file));
    checkFormatVersion(json.at("format_version"), file);
    KeptCommand kept;
    kept.files.base = bytesOf(json.at("current_folder"));
    std::ranges::transform(json.at("command"), std::back_inserter(kept.words), bytesOf);
    for (const Json& one : json.at("files"))
      kept.files.copies[bytesOf(one.at("path"))] = folder / kInputFolder / fs::path(bytesOf(one.at("copy"))).filename();
    if (json.contains("slurm")) kept.givenIn = {bytesOf(json["slurm"].at("job")), json["slurm"].at("restarts")};
    return kept;
  } catch (const Json::exception& problem) {
    throw Error("\"{}\" is damaged ({}); run the command anew", file.string(), problem.what());
  }
}

}  // namespace pawl

#include "plugin/plugin.hpp"

#include <utility>

namespace pawl {

using Phase = Visit::Phase;

const char* callbackOf(Phase phase) {
  constexpr std::array kNames{"pawlPluginLoad", "start", "forces", "stepEnd", "finish"};
  return kNames[static_cast<size_t>(phase)];
}

Plugin::Plugin(const std::filesystem::path& file, PluginCommons& shared)
    : PawlHost(hostFunctions()),
      library(file),
      commons(shared),
      name(file.filename().string()),
      unitSystemName(shared.units.name) {}

Plugin::~Plugin() {
  if (callbacks.unload != nullptr) callbacks.unload(callbacks.user);
}

Extension::Reply Plugin::receive(Visit given) {
  if (given.phase == Phase::Start) firstHandle_ += items_.size(), items_.clear(), texts_.clear();
  const auto callback = given.phase == Phase::Start     ? callbacks.start
                        : given.phase == Phase::Forces  ? callbacks.forces
                        : given.phase == Phase::StepEnd ? callbacks.stepEnd
                                                        : callbacks.finish;
  visit = &given;
  if (given.phase == Phase::Load) {
    library.load(this);
  } else if (callback != nullptr) {
    callback(this, callbacks.user);
  }
  visit = nullptr;

  if (!given.fault) return given.reply;
  if (given.phase <= Phase::Start) throw Error("plug-in {}: {}", name, *given.fault);
  throw Error(Status::SimulationFailed, "at time {}: plug-in {}: {}",
              commons.units.show(given.now->time(), dimension::kTime), name, *given.fault);
}

PawlHandle Plugin::handleFor(Item item) {
  items_.push_back(item);
  return firstHandle_ + items_.size() - 1;
}

Item Plugin::itemOf(PawlHandle handle) const {
  if (handle >= firstHandle_ && handle - firstHandle_ < items_.size()) return items_[handle - firstHandle_];
  throw Error("{} is {}; get each handle in every `start`, from findBody, findMarker or findState", handle,
              handle > 0 && handle < firstHandle_ ? "a handle of an earlier RUN" : "no handle");
}

}  // namespace pawl

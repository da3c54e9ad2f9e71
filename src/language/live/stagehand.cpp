#include "language/live/stagehand.hpp"

#include "language/binder.hpp"
#include "language/live/batches.hpp"

namespace pawl {

template <class Use>
void SessionStagehand::withArguments(uint32_t statement, std::span<const double> numbers, Use use) {
  DeferredCommand& deferred = session_.deferred[statement];
  auto varying = deferred.varying.begin();
  auto next = numbers.begin();
  uint32_t number = 0;
  Command::forEachArgument(deferred.command, [&](Node& node, const Parameter*) {
    if (varying != deferred.varying.end() && *varying == number) {
      for (int axis = 0; axis < (node.constant.isVector() ? 3 : 1); ++axis) node.constant.vector[axis] = *next++;
      ++varying;
    }
    ++number;
  });
  const Context outer = std::exchange(session_.variables.context, deferred.context);
  try {
    bindArguments(deferred.command, deferred.place, &session_, bound_);
    use(*deferred.command.statement);
  } catch (Error& error) {
    error.placeAt(deferred.place);
    error.addNote(deferred.place,
                  "carried out at time " + session_.model.units.show(session_.state.time, dimension::kTime));
    throw;
  }
  session_.variables.context = outer;
}

bool SessionStagehand::performInPassing(uint32_t statement, std::span<const double> arguments, double interval) {
  session_.interval = interval;
  bool isDone = false;
  if (session_.deferred[statement].command.statement->runInPassing != nullptr) {
    withArguments(statement, arguments, [&](const Statement& row) { isDone = row.runInPassing(session_, bound_); });
  }
  return isDone;
}

void SessionStagehand::perform(uint32_t statement, std::span<const double> arguments) {
  withArguments(statement, arguments, [&](const Statement& row) { row.run(session_, bound_); });
}

double SessionStagehand::waitForBatch(double duration) const { return pawl::waitForBatch(session_, duration); }

bool SessionStagehand::performBatch() { return pawl::performBatch(session_); }

}  // namespace pawl

#pragma once

#include "language/session.hpp"

namespace pawl {

/// Carries out the statements that control systems and WHEN blocks hold, when a run comes to them.
class SessionStagehand final : public Stagehand {
 public:
  explicit SessionStagehand(Session& session) : session_(session) {}

  bool performInPassing(uint32_t statement, std::span<const double> arguments, double interval) override;
  void perform(uint32_t statement, std::span<const double> arguments) override;
  double waitForBatch(double duration) const override;
  bool performBatch() override;

 private:
  template <class Use>
  void withArguments(uint32_t statement, std::span<const double> numbers, Use use);

  Session& session_;
  Arguments bound_;
};

}  // namespace pawl

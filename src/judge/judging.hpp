#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// Of each model. Production has some only with gate_champion.
using Findings = PerModel<std::vector<Finding>>;

// The checks that the policy asks for, from their questions to their findings.
class Judging {
 public:
  Judging(std::span<const Check> checks, const Policy& policy, const Source& source, Observer observer);
  Judging(const Judging&) = delete;
  Judging& operator=(const Judging&) = delete;
  ~Judging() = default;

  [[nodiscard]] const Evidence& evidence() const { return evidence_; }
  Jobs& jobs() { return jobs_; }

  // Once the jobs are done.
  [[nodiscard]] Estimates estimates() const {
    return {.answers = jobs_.estimates(), .latencies = &evidence_.latencies};
  }
  [[nodiscard]] Findings judge(const Estimates& estimates) const;

 private:
  Plan& start_plan(const Check& check, size_t model);

  Evidence evidence_;
  Jobs jobs_;
  double harm_shares_ = 0;
  std::deque<Plan> plans_;  // judges may refer to their plan
};

}  // namespace shadowgate

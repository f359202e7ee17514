#pragma once

#include "checks/check.hpp"

namespace shadowgate {

// The checks that the policy asks for, from their questions to the result.
class Judging {
 public:
  Judging(const Policy& policy, const Pairs& pairs);
  Judging(const Judging&) = delete;
  Judging& operator=(const Judging&) = delete;
  ~Judging() = default;

  Jobs& jobs() { return jobs_; }
  // Once the jobs are done.
  Json result();

 private:
  using Judges = std::vector<std::pair<const Check*, Judge>>;

  void plan_leaning();
  [[nodiscard]] Findings run(const Judges& judges) const;

  Evidence evidence_;
  Jobs jobs_;
  Judges judges_;
  Judges production_judges_;
  std::deque<std::pair<Evidence, Judges>> leaning_;
};

// Refuses an effect for a flag that none of the policy's checks can raise.
void check_effects(const Policy& policy);

}  // namespace shadowgate

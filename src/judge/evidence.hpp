#pragma once

#include "estimate/estimate.hpp"
#include "judge/groups.hpp"
#include "pair/class_tally.hpp"
#include "pair/tally.hpp"

namespace shadowgate {

// All that a check may look at.
struct Evidence {
  Evidence(const Policy& settings, const Source& source);

  const Policy& policy;
  const Pairs& pairs;
  Tally tally;
  std::vector<ClassTally> classes;  // for a report
  PerModel<Latencies> latencies;
  PerModel<double> costed;  // requests that have a cost
  const Metric* metric;     // the comparison's, if it has one
  std::vector<Grouping> groupings;
  bool has_single_values;  // and not the means of close ones
  double largest_amount;   // that no answer, outcome or error exceeds
};

// Refuses a limit on the features if there are none.
void require_features(const Pairs& pairs, const std::string& setting);
// Refuses a criterion that counts equal answers, unless there are decisions or amounts.
void require_decisions(const Pairs& pairs, const std::string& setting);

}  // namespace shadowgate

#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// The one decision rule. The interval is of a difference in which positive is better.
Outcome decide(const Interval& interval, double margin, double min_improvement = 0);

inline bool is_acceptable(Outcome outcome) { return outcome == Outcome::improved || outcome == Outcome::non_inferior; }

inline Flag flag_for(Outcome outcome, Flag if_worse, Flag if_uncertain) {
  return is_acceptable(outcome) ? kOk : (outcome == Outcome::worse ? if_worse : if_uncertain);
}

Compared compare(const Estimate& estimate, Margin margin);
// Refuses a margin that every shadow would meet.
void require_telling_margin(Margin margin, const Metric& metric, const Pairs& pairs, const std::string& setting);

// The comparison's own metric, read as `require`, `min_improvement` and `on_uncertain` say.
Question main_question(const Evidence& evidence);
Compared compare_main(const Estimate& estimate, const Comparison& settings, Margin margin);
bool passes(const Compared& compared);

// With the values and the sentence that every compared metric has. `scope` is such as " for region=south".
Finding describe(const Estimate& estimate, const Compared& compared, const std::string& scope = "");

}  // namespace shadowgate

#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// The one decision rule. The interval is of a difference in which positive is better.
Outcome decide(const Interval& interval, double margin, double min_improvement = 0);

inline bool is_acceptable(Outcome outcome) { return outcome == Outcome::improved || outcome == Outcome::non_inferior; }

inline Flag flag_for(Outcome outcome, Flag if_worse, Flag if_uncertain) {
  return is_acceptable(outcome) ? kOk : (outcome == Outcome::worse ? if_worse : if_uncertain);
}

// By the absolute margin if there is one, or else by 1% of the size of production's value.
Compared compare(const Estimate& estimate, std::optional<double> absolute_margin);

// The comparison's own metric, read as `require`, `min_improvement` and `on_uncertain` say.
Question main_question(const Evidence& evidence);
Compared compare_main(const Estimate& estimate, const Comparison& settings, std::optional<double> absolute_margin);
bool passes(const Compared& compared);

// With the values and the sentence that every compared metric has. `scope` is such as " for region=south".
Finding describe(const Estimate& estimate, const Compared& compared, const std::string& scope = "");

}  // namespace shadowgate

#include "judge/limited.hpp"

#include "judge/compared.hpp"

namespace shadowgate {

Finding hold(const Limited& limited, const std::string& why_unsure, Finding finding) {
  const auto& [measured, limit] = limited;
  const Interval above = measured.interval.shifted(-limit.bound);
  // The least margin there is, so that an interval may end on the limit.
  const Outcome outcome = decide(limit.is_floor ? above : above.negated(), std::numeric_limits<double>::min());
  const std::string bound = (limit.is_floor ? "the floor of " : "the ceiling of ") + format_exact(limit.bound);
  finding.detail += std::isnan(measured.value)
                        ? " is not known"
                        : " is " + format_beside(measured.value, limit.bound) + format_interval(measured.interval);
  if (outcome != Outcome::uncertain) {
    finding.detail +=
        (is_acceptable(outcome) == limit.is_floor ? ", clearly above " : ", clearly below ") + bound + ".";
  } else if (measured.interval.is_known()) {
    finding.detail += ", which could lie on either side of " + bound + ".";
  } else {
    finding.detail += ", and cannot be held to " + bound + ": " + why_unsure + ".";
  }
  finding.measure = limited;
  finding.flag = flag_for(outcome, kLimitExceeded, kUncertain);
  if (is_acceptable(outcome)) finding.advice = {};
  return finding;
}

Finding hold(const Counted& counted, Flag if_missed, Finding finding) {
  const auto& [bound, is_floor] = counted.limit;
  const bool is_met = is_floor ? counted.value >= bound : counted.value <= bound;
  finding.detail += is_met ? ", which meets" : (is_floor ? ", which is below" : ", which is above");
  finding.detail += " the limit of " + counted.spell_limit() + ".";
  finding.measure = counted;
  finding.flag = is_met ? kOk : if_missed;
  if (is_met) finding.advice = {};
  return finding;
}

std::string limit_title(Limit limit, const std::string& title) {
  return (limit.is_floor ? "Floor on " : "Ceiling on ") + in_sentence(title);
}

}  // namespace shadowgate

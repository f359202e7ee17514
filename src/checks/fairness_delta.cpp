#include "base/text.hpp"
#include "checks/decision.hpp"
#include "checks/group_rates.hpp"
#include "checks/rounding.hpp"

namespace shadowgate {
namespace {

std::string verdict(Outcome outcome, const std::string& gap, double limit) {
  const std::string allowed = " by more than " + format_exact(limit);
  if (outcome == Outcome::worse) return "The shadow widens " + gap + allowed;
  if (outcome == Outcome::uncertain) return "Cannot rule out that the shadow widens " + gap + allowed;
  return outcome == Outcome::improved ? "The shadow narrows " + gap : "The shadow does not widen " + gap + allowed;
}

// `overall` is for regression, where a gap is a share of production's overall mean.
Finding judge(const GroupRates& rates, const Estimate* overall, const Evidence& evidence) {
  const std::string subject = rates.field() + ":" + rates.rate().name;
  const std::string title = "Gap in " + std::string(rates.rate().title) + " by " + rates.field();
  const double unit = overall == nullptr ? 1 : std::abs(overall->values[kProduction]);
  const std::string reason = unit == 0 ? "production's overall mean is zero" : rates.why_no_gap();
  if (!reason.empty()) {
    Finding finding = not_applicable(title, "Not compared, because " + reason + ".", subject);
    finding.values["groups"] = rates.to_json();
    return finding;
  }

  const Gaps gaps(!evidence.pairs.cluster);
  const PerModel<std::vector<Bounded>> levels{rates.levels(kProduction), rates.levels(kShadow)};
  const double before = gaps.gap(levels[kProduction]).value / unit;
  const double after = gaps.gap(levels[kShadow]).value / unit;
  const Interval bounds = gaps.narrowing(levels[kProduction], levels[kShadow], rates.rises());
  const double rounding = (rates.rounding_of_gap(kProduction) + rates.rounding_of_gap(kShadow)) / unit;
  const Interval interval = Interval{.low = bounds.low / unit, .high = bounds.high / unit}.shifted(
      static_cast<double>(evidence.lean) * rounding);
  const double limit = evidence.policy.comparison.max_fairness_widening;
  const Outcome outcome = decide(interval, limit);

  Finding finding{
      .subject = subject,
      .title = title,
      .value = format_change(before - after, interval),
      .limit = "above " + format_exact(-limit),
      .detail =
          verdict(outcome, fold_case("the " + title.substr(0, title.size() - rates.field().size())) + rates.field(),
                  limit) +
          ": it goes from " + format_number(before, 3) + " to " + format_number(after, 3) +
          (overall == nullptr ? "" : " of the overall mean") + ", with the shadow's values running " +
          rates.extremes(kShadow) + "."};
  if (!interval.is_known()) finding.detail += " Some group has too few independent requests for an interval.";
  finding.values = {
      {"production", json_number(before)}, {"shadow", json_number(after)}, {"delta", json_number(before - after)}};
  add_interval(finding.values, interval);
  finding.values["margin"] = json_number(limit);
  finding.values["outcome"] = name_of(outcome);
  finding.values["groups"] = rates.to_json();
  note_rounding(finding, rounding);
  flag_outcome(finding, outcome, "DISPARITY_WIDENED", Effect::review, Effect::review);
  return finding;
}

}  // namespace

Judge plan_fairness_delta(const Evidence& evidence, Jobs& jobs) {
  const Comparison& settings = evidence.policy.comparison;
  std::string why_none = "no protected fields are named. Name them in columns.protected (--protected)";
  std::vector<const Metric*> rates;
  if (!evidence.pairs.protected_fields.empty())
    rates = protected_rates(evidence.pairs, settings.uses_labels(), why_none);
  if (rates.empty()) {
    evidence.policy.refuse_if_changed("comparison.max_fairness_widening", why_none);
    if (!settings.uses_labels() && evidence.policy.limits.fairness.empty())
      evidence.policy.refuse_if_changed("columns.protected", why_none);
    return report_now({not_applicable("Fairness", "Gaps between groups were not compared, because " + why_none + ".")});
  }
  const Estimate* overall = evidence.pairs.task == Task::regression ? &jobs.ask({.metric = rates[0]}) : nullptr;
  std::vector<Judge> judges;
  for (const Grouping& grouping : evidence.groupings) {
    for (const Metric* rate : grouping.is_protected ? rates : std::vector<const Metric*>()) {
      judges.emplace_back([&evidence, overall, by_group = GroupRates(evidence, jobs, grouping, *rate, settings.tail())](
                              Findings& findings) { findings.add(judge(by_group, overall, evidence)); });
    }
  }
  return in_turn(std::move(judges));
}

}  // namespace shadowgate

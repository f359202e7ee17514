#include "judge/compared.hpp"
#include "judge/group_rates.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate::checks::fairness_delta {

constexpr const char* kSetting = "comparison.max_fairness_widening";
constexpr Flag kWidened{"DISPARITY_WIDENED", Effect::review};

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
  Finding finding = reason.empty() ? Finding{.subject = subject, .title = title} : not_compared(title, reason, subject);
  finding.values["groups"] = rates.to_json();
  if (!reason.empty()) return finding;

  const Gaps gaps(!evidence.pairs.cluster);
  const double before = rates.gap(kProduction, gaps).value / unit;
  const double after = rates.gap(kShadow, gaps).value / unit;
  const Interval interval = rates.narrowing(gaps).divided(unit);
  const double limit = evidence.policy.number(kSetting);
  const Outcome outcome = decide(interval, limit);
  finding.measure = Compared{{before, after}, {before - after, interval}, limit, outcome};
  finding.flag = flag_for(outcome, kWidened, kUncertain);
  finding.detail = verdict(outcome, "the " + in_sentence(title), limit) + ": it goes from " + format_number(before, 3) +
                   " to " + format_number(after, 3) + (overall == nullptr ? "" : " of the overall mean") +
                   ", with the shadow's values running " + rates.extremes(kShadow) + ".";
  if (!interval.is_known()) finding.detail += " Some group has too few independent requests for an interval.";
  return finding;
}

// The reason, and the remedy if there is one.
std::pair<std::string, Advice> why_no_rates(const Pairs& pairs) {
  if (pairs.protected_fields.empty())
    return {"no protected fields are named",
            {.text = "Name them in columns.protected.", .setting = "columns.protected"}};
  if (pairs.task == Task::graded) return {"graded answers have no selection or error rates", {}};
  if (pairs.task == Task::multiclass && !pairs.positive)
    return {"no class is named as the favourable one", {.text = "Set positive_label.", .setting = "positive_label"}};
  return {};
}

std::vector<const Metric*> rates_to_compare(const Evidence& evidence) {
  if (evidence.pairs.task == Task::regression) return {&catalogue::mean_prediction()};
  if (const std::string reason = why_unsupported(catalogue::selection_rate(), evidence.pairs); !reason.empty())
    fail_setting("columns.protected", "the rates by group cannot be computed, because " + reason + ".");
  if (evidence.metric == nullptr) return {&catalogue::selection_rate()};
  return {&catalogue::selection_rate(), &catalogue::true_positive_rate(), &catalogue::false_positive_rate()};
}

void plan(const Evidence& evidence, Plan& plan) {
  const Policy& policy = evidence.policy;
  if (const auto [reason, advice] = why_no_rates(evidence.pairs); !reason.empty()) {
    const std::string refusal = reason + ". " + advice.text + (advice.text.empty() ? "Remove it" : " Or remove it");
    policy.refuse_if_changed(kSetting, refusal);
    if (evidence.metric == nullptr && !policy.is_set("limits.fairness"))
      policy.refuse_if_changed("columns.protected", refusal);
    plan.report(skipped("Fairness", "Gaps between groups were not compared, because " + reason + ".", advice));
    return;
  }
  const std::vector<const Metric*> rates = rates_to_compare(evidence);
  std::optional<Asked> overall;
  if (evidence.pairs.task == Task::regression) overall = plan.ask({.metric = rates[0]});
  for (const Grouping& grouping : evidence.groupings) {
    if (!grouping.is_protected) continue;
    for (const Metric* rate : rates) {
      const GroupQuestions questions(evidence, plan, grouping, *rate, policy.comparison.tail());
      plan.judge([=, &evidence](const Estimates& estimates) {
        return judge({questions, estimates}, overall ? &estimates[*overall] : nullptr, evidence);
      });
    }
  }
}

Check define() {
  return {.name = "fairness_delta",
          .category = Category::fairness,
          .flags = {kWidened, kUncertain},
          .uses = {Use::protected_fields},
          .settings = {{kSetting, "Max widening of a gap", "How much the gap between protected groups may grow.",
                        kAmount, 0.02}},
          .plan = plan};
}

}  // namespace shadowgate::checks::fairness_delta

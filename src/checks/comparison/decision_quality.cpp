#include "judge/compared.hpp"

// AUC cannot see a shadow that never alerts, nor accuracy one that ignores a rare class.
namespace shadowgate::checks::decision_quality {

constexpr Flag kWorse{"DECISIONS_WORSE", Effect::review};

void plan(const Evidence& evidence, Plan& plan) {
  if (evidence.metric == nullptr || !evidence.pairs.is_classification()) return;
  for (const char* name : {"f1", "balanced_accuracy"}) {
    const Metric& metric = metric_named(name);
    const std::string title = std::string(metric.title) + " of decisions";
    const std::string reason =
        evidence.tally.labelled == 0 ? "no request has a label yet" : why_unsupported(metric, evidence.pairs);
    if (!reason.empty()) {
      plan.report(not_compared(title, reason, name));
      continue;
    }
    const Asked asked = plan.ask({.metric = &metric,
                                  .aim = Aim::difference,
                                  .tail = evidence.policy.comparison.tail(),
                                  .harm_tail = plan.harm_tail / 2});
    plan.judge([=](const Estimates& estimates) {
      const Compared compared = compare(estimates[asked], {});
      Finding finding = describe(estimates[asked], compared, " in its decisions");
      finding.title = title;
      finding.flag = flag_for(compared.outcome, kWorse, kUncertainNote);
      if (compared.outcome == Outcome::worse)
        finding.advice = {"Check the shadow's threshold, and how it treats the rare class."};
      return finding;
    });
  }
}

Check define() {
  return {.name = "decision_quality",
          .category = Category::guardrails,
          .flags = {kWorse, kUncertainNote},
          .harm_share = 12,
          .plan = plan};
}

}  // namespace shadowgate::checks::decision_quality

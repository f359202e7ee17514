#include "judge/limited.hpp"

namespace shadowgate::checks::decision_churn {

constexpr const char* kSetting = "comparison.max_break_rate";
constexpr const char* kTitle = "Newly wrong answers";
constexpr Flag kHighChurn{"HIGH_CHURN", Effect::review};

Finding judge(const Evidence& evidence) {
  const Tally& tally = evidence.tally;
  const double changed = tally.paired - tally.agreed;
  const std::string changes = format_count(changed) + " of " + format_count(tally.paired, "answer") + " would change";
  if (tally.labelled == 0 || evidence.metric == nullptr) {
    Finding finding = skipped(kTitle, changes + ", but without labels it is not known which get better.");
    finding.values["changed"] = json_number(changed);
    return finding;
  }
  const Counted rate{tally.breaks / tally.labelled, {evidence.policy.number(kSetting)}, Counted::Style::share};
  return hold(rate, kHighChurn,
              {.title = kTitle,
               .detail = changes + ". The shadow fixes " + format_count(tally.fixes, "request") +
                         " that production got wrong and breaks " + format_count(tally.breaks) +
                         " that it got right: " + rate.spell_value() + " of those labelled",
               .values = json_numbers({{"fixes", tally.fixes},
                                       {"breaks", tally.breaks},
                                       {"both_right", tally.both_right},
                                       {"both_wrong", tally.labelled - tally.both_right - tally.fixes - tally.breaks},
                                       {"changed", changed},
                                       {"break_rate", rate.value}}),
               .advice = {.text = "Look at the newly wrong answers, and at who loses.", .rows = "breaks"}});
}

void plan(const Evidence& evidence, Plan& plan) {
  if (evidence.pairs.has_marks()) {
    plan.report(judge(evidence));
    return;
  }
  evidence.policy.refuse_if_changed(kSetting, "the answers are not plainly right or wrong. Remove it");
  if (evidence.pairs.is_classification())
    plan.report(not_compared(kTitle, why_unsupported(metric_named("accuracy"), evidence.pairs)));
}

Check define() {
  return {.name = "decision_churn",
          .category = Category::behaviour,
          .flags = {kHighChurn},
          .uses = {Use::main_metric},
          .settings = {{kSetting, "Max break rate",
                        "The share of labelled requests that production gets right and the shadow may get wrong.",
                        kShare, 0.1}},
          .plan = plan};
}

}  // namespace shadowgate::checks::decision_churn

#include "judge/limited.hpp"

namespace shadowgate::checks::min_accuracy_gain {

constexpr const char* kSetting = "criteria.min_accuracy_gain";

void plan(const Evidence& evidence, Plan& plan) {
  const Tally& tally = evidence.tally;
  if (!evidence.pairs.grades_are_marks) require_decisions(evidence.pairs, kSetting);
  if (tally.labelled == 0) {
    fail_setting(kSetting,
                 "needs outcomes, but no paired row has one in \"actual\". Name their field in columns.actual, give "
                 "labels, or remove this criterion.");
  }
  const Counted gain{tally.accuracy_gain(), {evidence.policy.number(kSetting), true}, Counted::Style::change};
  plan.report(hold(gain, kCriterionFailed,
                   {.title = "Accuracy gain",
                    .detail = "The shadow got " + format_count(tally.right(kShadow)) + " of " +
                              format_count(tally.labelled, "labelled request") + " right and production " +
                              format_count(tally.right(kProduction)) + ": a gain of " + gain.spell_value()}));
}

Check define() {
  return {.name = "min_accuracy_gain",
          .category = Category::criteria,
          .flags = {kCriterionFailed},
          .uses = {Use::answers},
          .asked_by = {{kSetting, "Min accuracy gain",
                        "The shadow's accuracy minus production's must be at least this (0.01 is one point).",
                        R"("type": "number", "minimum": -1, "maximum": 1)"}},
          .settings = {{"data.min_labelled", "Min share labelled",
                        "The share of pairs that min_accuracy_gain must rest on.", kShare, 0.5}},
          .plan = plan};
}

}  // namespace shadowgate::checks::min_accuracy_gain

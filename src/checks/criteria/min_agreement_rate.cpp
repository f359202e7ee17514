#include "judge/limited.hpp"

namespace shadowgate::checks::min_agreement_rate {

constexpr const char* kSetting = "criteria.min_agreement_rate";

void plan(const Evidence& evidence, Plan& plan) {
  require_decisions(evidence.pairs, kSetting);
  if (evidence.pairs.source.shares)
    fail_setting(kSetting, "needs one answer for each request, and samples have no partners to agree with. Remove it.");
  const Tally& tally = evidence.tally;
  const Counted rate{tally.agreed / tally.paired, {evidence.policy.number(kSetting), true}};
  plan.report(hold(rate, kCriterionFailed,
                   {.title = "Agreement rate",
                    .detail = "The models agree on " + format_count(tally.agreed) + " of " +
                              format_count(tally.paired, "request") + ": a rate of " + rate.spell_value()}));
}

Check define() {
  return {.name = "min_agreement_rate",
          .category = Category::criteria,
          .flags = {kCriterionFailed},
          .uses = {Use::answers},
          .asked_by = {{kSetting, "Min agreement",
                        "The two models must give the same decision on at least this share of requests.", kShare}},
          .plan = plan};
}

}  // namespace shadowgate::checks::min_agreement_rate

#include "judge/compared.hpp"
#include "judge/limited.hpp"

namespace shadowgate::checks::coverage {

constexpr const char* kSetting = "data.min_coverage";
constexpr Flag kLow{"LOW_COVERAGE", Effect::review};

// The finding's sentence goes on with "PART of `whose` WHOLE requests".
Finding judge(double part, const std::string& whose, double whole, double least, Finding finding) {
  const Counted share{part / whole, {least, true}, Counted::Style::share};
  finding.detail += " " + format_count(part) + " of " + whose + " " + format_count(whole, "request") + " (" +
                    share.spell_value() + ")";
  finding.values = json_numbers({{"rows", part}, {"of", whole}});
  finding.is_quiet = part == whole;
  return hold(share, kLow, std::move(finding));
}

bool lost_labelled_requests(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  bool found = false;
  if (evidence.tally.shadow_answered == evidence.tally.requests(kProduction)) return false;
  for_each_row(pairs.size(), [&](Row row) {
    found |= pairs.is_labelled(row) && !pairs.answered(kShadow, row) &&
             pairs.models[kProduction].states[row] != State::absent;
  });
  return found;
}

Advice advice_on_losses() {
  return {.text = "Find out why the shadow lost or failed requests, which may be the hard ones.", .rows = "lost"};
}

// Production's failures are left out too. If it has about as many, neither model is flattered.
bool fail_alike(const Tally& tally) {
  const double before = tally.failed[kProduction];
  const double after = tally.requests(kProduction) - tally.shadow_answered;
  return before > 0 && after - before < 2.5 * std::sqrt(after + before);
}

Finding weigh_worst_case(Finding finding, const Estimate& seen, const Estimate& worst, const Evidence& evidence) {
  const Comparison& settings = evidence.policy.comparison;
  finding.values.update(json_numbers({{"worst_case_delta", worst.delta()}, {"worst_case_ci_low", worst.interval.low}}));
  const Compared as_seen = compare_main(seen, settings, settings.margin);
  if (fail_alike(evidence.tally) || !passes(as_seen) ||
      passes(compare_main(worst, settings, {.size = as_seen.margin, .is_share = false})))
    return finding;
  finding.flag = kLow;
  finding.advice = advice_on_losses();
  finding.detail +=
      " If the answers that it lost or failed were all wrong, the comparison would not pass: the change would be " +
      format_change(worst.delta(), worst.interval) + ".";
  return finding;
}

void plan_answered(const Evidence& evidence, Plan& plan) {
  const Tally& tally = evidence.tally;
  const Finding answered =
      judge(tally.shadow_answered, "production's", tally.requests(kProduction), evidence.policy.number(kSetting),
            {.subject = "shadow",
             .title = "Requests the shadow answered",
             .detail = "The shadow answered",
             .advice = advice_on_losses()});
  if (evidence.metric == nullptr || !evidence.metric->is_bounded || !lost_labelled_requests(evidence)) {
    plan.report(answered);
    return;
  }
  Question question = main_question(evidence);
  const Asked seen = plan.ask(question);
  question.worst_case = true;
  plan.judge([=, &evidence, worst = plan.ask(question)](const Estimates& estimates) {
    return weigh_worst_case(answered, estimates[seen], estimates[worst], evidence);
  });
}

void plan(const Evidence& evidence, Plan& plan) {
  const Tally& tally = evidence.tally;
  const Policy& policy = evidence.policy;
  plan_answered(evidence, plan);
  plan.report(judge(tally.paired, "the shadow's", tally.requests(kShadow), policy.number(kSetting),
                    {.subject = "production",
                     .title = "Requests production logged",
                     .detail = "Production has a row for",
                     .advice = {"Check that both logs cover the same period."}}));
  if (policy.is_set("criteria.max_latency_p95")) {
    plan.report(judge(evidence.latencies[kShadow].size(), "the shadow's", tally.requests(kShadow),
                      policy.number(kSetting),
                      {.subject = "latency",
                       .title = "Requests with a latency",
                       .detail = "The latency limit rests on",
                       .advice = {"Log the missing latencies, which may be the slow ones."}}));
  }
  if (policy.is_set("criteria.min_accuracy_gain")) {
    plan.report(judge(tally.labelled, "the", tally.paired, policy.number("data.min_labelled"),
                      {.subject = "labels",
                       .title = "Requests with a label",
                       .detail = "The accuracy gain rests on",
                       .advice = {"Wait for more labels."}}));
  }
}

Check define() {
  return {
      .name = "coverage",
      .category = Category::data,
      .flags = {kLow},
      .is_asked_for = always,
      .settings = {{kSetting, "Min coverage", "The share of requests that each model must have logged.", kShare, 0.99}},
      .plan = plan};
}

}  // namespace shadowgate::checks::coverage

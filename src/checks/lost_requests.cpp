#include "base/text.hpp"
#include "checks/decision.hpp"
#include "checks/groups.hpp"
#include "checks/rounding.hpp"
#include "stats/gaps.hpp"

namespace shadowgate {
namespace {

// A metric that each row has its own share of, and so that a few rows can give.
const Metric* difficulty_metric(const Pairs& pairs) {
  for (const char* name : {"accuracy", "mae", "mean_grade"}) {
    if (why_unsupported(metric_named(name), pairs, kProduction).empty()) return &metric_named(name);
  }
  return nullptr;
}

void judge(const Estimate& lost, const Estimate& rest, const Pairs& pairs, Findings& findings) {
  const auto level = [](const Estimate& estimate) {
    return Bounded{.value = estimate.values[kProduction], .interval = estimate.each[kProduction]};
  };
  const Interval rise = Gaps(!pairs.cluster).difference(level(lost), level(rest));
  const Interval ease = lost.metric->higher_is_better ? rise : rise.negated();
  const Outcome outcome = decide(ease, 0);
  const char* verdict = outcome == Outcome::worse
                            ? "were harder"
                            : (outcome == Outcome::uncertain ? "were not clearly harder" : "were easier");
  Finding finding{.title = "Difficulty of the lost requests",
                  .value = format_number(level(lost).value) + " against " + format_number(level(rest).value),
                  .values = {{"lost", json_number(level(lost).value)},
                             {"rest", json_number(level(rest).value)},
                             {"metric", lost.metric->name},
                             {"rows", json_number(lost.rows)}}};
  finding.detail = "The " + format_count(lost.rows, "labelled request") + " that the shadow lost or failed " + verdict +
                   " than the rest: production's " + in_sentence(lost.metric->title) + " on them is " + finding.value +
                   ".";
  add_interval(finding.values, ease);
  note_rounding(finding, lost.rounding[kProduction].most() + rest.rounding[kProduction].most());
  flag_outcome(finding, outcome, "LOST_HARDER", Effect::none, Effect::none);
  findings.add(finding);
  if (outcome == Outcome::worse)
    findings.next.push_back(finding.detail + " Find out why: shadowgate rows --which lost.");
}

}  // namespace

Judge plan_lost_requests(const Evidence& evidence, Jobs& jobs) {
  const Pairs& pairs = evidence.pairs;
  const Metric* metric = difficulty_metric(pairs);
  if (evidence.metric == nullptr || metric == nullptr ||
      evidence.tally.shadow_answered == evidence.tally.requests(kProduction))
    return report_now({});
  const auto ask = [&](bool is_lost) -> const Estimate& {
    const Subset rows = subset_where(pairs, [&](Row row) { return pairs.answered(kShadow, row) != is_lost; });
    return jobs.ask({.metric = metric,
                     .aim = Aim::each_model,
                     .tail = evidence.policy.comparison.tail(),
                     .subset = rows,
                     .only_model = kProduction});
  };
  return [&lost = ask(true), &rest = ask(false), &pairs](Findings& findings) {
    if (lost.rows > 0 && rest.rows > 0) judge(lost, rest, pairs, findings);
  };
}

}  // namespace shadowgate

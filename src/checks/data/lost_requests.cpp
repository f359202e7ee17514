#include "judge/compared.hpp"

namespace shadowgate::checks::lost_requests {

constexpr Flag kHarder{"LOST_HARDER"};

// A metric that each row has its own share of, and so that a few rows can give.
const Metric* difficulty_metric(const Pairs& pairs) {
  for (const char* name : {"accuracy", "mae", "mean_grade"}) {
    if (why_unsupported(metric_named(name), pairs, kProduction).empty()) return &metric_named(name);
  }
  return nullptr;
}

std::optional<Finding> judge(const Estimate& lost, const Estimate& rest, const Pairs& pairs) {
  if (lost.rows == 0 || rest.rows == 0) return std::nullopt;
  const Interval rise = Gaps(!pairs.cluster).difference(lost.of(kProduction), rest.of(kProduction));
  const Interval ease = (lost.metric->higher_is_better ? rise : rise.negated())
                            .shifted(lost.slack[kProduction] + rest.slack[kProduction]);
  const Outcome outcome = decide(ease, 0);
  const char* verdict = outcome == Outcome::worse
                            ? "were harder"
                            : (outcome == Outcome::uncertain ? "were not clearly harder" : "were easier");
  const std::string levels =
      format_number(lost.values[kProduction]) + " against " + format_number(rest.values[kProduction]);
  Finding finding{
      .title = "Difficulty of the lost requests",
      .measure = Noted{levels},
      .flag = flag_for(outcome, kHarder, kUncertainNote),
      .detail = "The " + format_count(lost.rows, "labelled request") + " that the shadow lost or failed " + verdict +
                " than the rest: production's " + in_sentence(lost.metric->title) + " on them is " + levels + ".",
      .values =
          json_numbers({{"lost", lost.values[kProduction]}, {"rest", rest.values[kProduction]}, {"rows", lost.rows}})};
  finding.values["metric"] = lost.metric->name;
  add_interval(finding.values, ease);
  if (outcome == Outcome::worse) finding.advice = {.text = finding.detail + " Find out why.", .rows = "lost"};
  return finding;
}

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  const Metric* metric = difficulty_metric(pairs);
  if (evidence.metric == nullptr || metric == nullptr ||
      evidence.tally.shadow_answered == evidence.tally.requests(kProduction))
    return;
  const auto ask = [&](bool is_lost) {
    return plan.ask({.metric = metric,
                     .aim = Aim::each_model,
                     .tail = evidence.policy.comparison.tail(),
                     .subset = subset_where(pairs, [&](Row row) { return pairs.answered(kShadow, row) != is_lost; }),
                     .only_model = kProduction,
                     .is_part_of_gap = true});
  };
  plan.judge([lost = ask(true), rest = ask(false), &pairs](const Estimates& estimates) {
    return judge(estimates[lost], estimates[rest], pairs);
  });
}

Check define() {
  return {.name = "lost_requests", .category = Category::data, .flags = {kHarder, kUncertainNote}, .plan = plan};
}

}  // namespace shadowgate::checks::lost_requests

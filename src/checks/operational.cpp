#include <algorithm>

#include "base/text.hpp"
#include "checks/decision.hpp"
#include "checks/rounding.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate {
namespace {

struct Expense {
  const char* subject;
  const char* title;
  const char* noun;
  const char* flag;
  const char* setting;
  double limit;
};

Finding judge(const Expense& expense, const PerModel<double>& values, const Interval& interval, const Policy& policy) {
  const auto [before, after] = values;
  if (std::isnan(before) || std::isnan(after)) {
    const std::string who = std::isnan(before) == std::isnan(after)
                                ? "the logs have"
                                : (std::isnan(before) ? "production has" : "the shadow has");
    const std::string reason = who + " no " + (expense.subject == std::string("cost") ? "costs" : "latencies");
    policy.refuse_if_changed(expense.setting, reason + ". Name their field under columns, or remove it");
    return not_applicable(expense.title, "Not compared, because " + reason + ".", expense.subject);
  }
  const double ratio = before == after ? 1 : after / before;
  const std::string times = std::isfinite(ratio) ? format_beside(ratio, expense.limit) + "×" : "up from 0";
  Finding finding{
      .subject = expense.subject,
      .title = expense.title,
      .value = times + format_interval(interval),
      .limit = "at most " + format_exact(expense.limit) + "×",
      .detail = std::string("The shadow's ") + expense.noun + " is " + format_number(after) + " against production's " +
                format_number(before) + " (" + times + "), which is " + (ratio > expense.limit ? "over" : "within") +
                " the limit of " + format_exact(expense.limit) + "×.",
      .values = {{"production", json_number(before)}, {"shadow", json_number(after)}, {"ratio", json_number(ratio)}}};
  add_interval(finding.values, interval);
  finding.values["limit"] = json_number(expense.limit);
  if (ratio > expense.limit) finding.raise(expense.flag, Effect::review);
  return finding;
}

// Each percentile is bounded at half the tail, so the ratio's bounds hold however the two are correlated.
Interval latency_ratio_interval(const Evidence& evidence) {
  const Column& clusters = evidence.pairs.cluster;
  const double independent = clusters ? static_cast<double>(clusters.distinct().size()) : HUGE_VAL;
  const auto bounds = [&](size_t model) {
    return evidence.latencies[model].percentile_interval(95, independent, evidence.policy.comparison.tail() / 2);
  };
  const Interval before = bounds(kProduction);
  const Interval after = bounds(kShadow);
  const Interval ratio{.low = after.low / before.high, .high = after.high / before.low};
  return ratio.is_known() ? ratio : Interval();
}

double rounding_of_ratio(const Estimate& costs) {
  const double least = costs.values[kProduction] - costs.rounding[kProduction].most();
  const double moves = costs.rounding[kShadow].most() + (costs.interval.high * costs.rounding[kProduction].most());
  return least > 0 ? moves / least : 0;
}

}  // namespace

Judge plan_operational(const Evidence& evidence, Jobs& jobs) {
  const Policy& policy = evidence.policy;
  const Expense latency{"latency_p95",
                        "P95 latency ratio",
                        "95th percentile latency",
                        "SLOWER",
                        "comparison.max_latency_ratio",
                        policy.comparison.max_latency_ratio};
  const Expense cost{
      "cost", "Cost ratio", "mean cost", "DEARER", "comparison.max_cost_ratio", policy.comparison.max_cost_ratio};
  Finding slowing = judge(latency, evidence.latency_p95, latency_ratio_interval(evidence), policy);
  const auto& [before, after] = evidence.raw_latency_p95;
  const double ratio = evidence.latency_p95[kShadow] / evidence.latency_p95[kProduction];
  note_rounding(slowing, std::max((after.high / before.low) - ratio, ratio - (after.low / before.high)));
  const Judge latencies = report_now({slowing});

  const auto has_costs = [&](size_t model) { return evidence.pairs.with_costs().models[model].cost.has_values(); };
  if (!has_costs(kProduction) || !has_costs(kShadow)) {
    return in_turn(
        {latencies, report_now({judge(cost, {has_costs(kProduction) ? 0 : kUnknown, has_costs(kShadow) ? 0 : kUnknown},
                                      {}, policy)})});
  }
  const Estimate& costs =
      jobs.ask({.metric = &catalogue::mean_cost(), .aim = Aim::ratio, .tail = policy.comparison.tail()});
  return in_turn({latencies, [cost, &costs, &policy](Findings& findings) {
                    Finding finding = judge(cost, costs.values, costs.interval, policy);
                    note_rounding(finding, rounding_of_ratio(costs));
                    findings.add(finding);
                  }});
}

}  // namespace shadowgate

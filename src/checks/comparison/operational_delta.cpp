#include "judge/limited.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate::checks::operational_delta {

struct Expense {
  const char* subject;
  const char* title;
  const char* noun;
  const char* plural;
  Flag flag;
  const char* setting;
};

constexpr Expense kLatency{"latency_p95", "P95 latency ratio",        "95th percentile latency",
                           "latencies",   {"SLOWER", Effect::review}, "comparison.max_latency_ratio"};
constexpr Expense kCost{
    "cost", "Cost ratio", "mean cost", "costs", {"DEARER", Effect::review}, "comparison.max_cost_ratio"};

// False, with a finding that says so, unless both logs have it.
bool can_compare(const Expense& expense, const PerModel<bool>& is_logged, const Policy& policy, Plan& plan) {
  if (is_logged[kProduction] && is_logged[kShadow]) return true;
  const std::string who =
      is_logged[kShadow] ? "production has" : (is_logged[kProduction] ? "the shadow has" : "the logs have");
  const std::string reason = who + " no " + expense.plural;
  policy.refuse_if_changed(expense.setting, reason + ". Name their field under columns, or remove it");
  plan.report(not_compared(expense.title, reason, expense.subject));
  return false;
}

Finding judge(const Expense& expense, const PerModel<double>& values, const Interval& interval, const Policy& policy) {
  const auto [before, after] = values;
  if (std::isnan(before)) return not_compared(expense.title, "no request has one in both logs", expense.subject);
  const Counted ratio{
      before == after ? 1 : after / before, {policy.number(expense.setting)}, Counted::Style::ratio, interval};
  return hold(ratio, expense.flag,
              {.subject = expense.subject,
               .title = expense.title,
               .detail = std::string("The shadow's ") + expense.noun + " is " + format_number(after) +
                         " against production's " + format_number(before) + " (" + ratio.spell_value() + ")",
               .values = json_numbers({{"production", before}, {"shadow", after}, {"ratio", ratio.value}})});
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

void plan(const Evidence& evidence, Plan& plan) {
  const Policy& policy = evidence.policy;
  if (can_compare(kLatency, {evidence.latencies[0].size() > 0, evidence.latencies[1].size() > 0}, policy, plan)) {
    plan.judge([&policy, interval = latency_ratio_interval(evidence)](const Estimates& estimates) {
      return judge(kLatency, {estimates.latency(kProduction, 95), estimates.latency(kShadow, 95)}, interval, policy);
    });
  }
  if (!can_compare(kCost, {evidence.costed[0] > 0, evidence.costed[1] > 0}, policy, plan)) return;
  const Asked costs =
      plan.ask({.metric = &catalogue::mean_cost(), .aim = Aim::ratio, .tail = policy.comparison.tail()});
  plan.judge([&policy, costs](const Estimates& estimates) {
    return judge(kCost, estimates[costs].values, estimates[costs].interval, policy);
  });
}

Check define() {
  return {.name = "operational_delta",
          .category = Category::operations,
          .flags = {kLatency.flag, kCost.flag},
          .uses = {Use::latencies, Use::costs},
          .settings = {{kLatency.setting, "Max latency ratio", "The shadow's P95 latency over production's.", kPositive,
                        1.5},
                       {kCost.setting, "Max cost ratio", "The shadow's mean cost over production's.", kPositive, 1.5}},
          .plan = plan};
}

}  // namespace shadowgate::checks::operational_delta

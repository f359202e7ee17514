#include "judge/limited.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate::checks::operational_delta {

constexpr Flag kUnits{"CHECK_UNITS", Effect::review};
// Seconds for milliseconds, or dollars for cents, give a ratio below this even for a model that is worse.
constexpr double kTooGood = 1.0 / 20;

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
constexpr Expense kTail{"latency_p99", "P99 latency ratio", "99th percentile latency",
                        "latencies",   kLatency.flag,       kLatency.setting};
constexpr Expense kCost{
    "cost", "Cost ratio", "mean cost", "costs", {"DEARER", Effect::review}, "comparison.max_cost_ratio"};

// False, with a finding that says so, unless both logs have it.
bool can_compare(const Expense& expense, Role role, const PerModel<bool>& is_logged, const Evidence& evidence,
                 Plan& plan) {
  if (is_logged[kProduction] && is_logged[kShadow]) return true;
  const std::string who =
      is_logged[kShadow] ? "production has" : (is_logged[kProduction] ? "the shadow has" : "the logs have");
  const std::string reason = who + " no " + expense.plural;
  evidence.policy.refuse_if_changed(expense.setting, reason + ". Name their field under columns, or remove it");
  // Otherwise missing_fields speaks.
  if (is_logged[kProduction] == is_logged[kShadow] || evidence.pairs.source.declines(role))
    plan.report(not_compared(expense.title, reason, expense.subject));
  return false;
}

Finding judge(const Expense& expense, const PerModel<double>& values, const Interval& interval, const Policy& policy) {
  const auto [before, after] = values;
  if (std::isnan(before)) return not_compared(expense.title, "no request has one in both logs", expense.subject);
  const Counted ratio{
      before == after ? 1 : after / before, {policy.number(expense.setting)}, Counted::Style::ratio, interval};
  Finding finding = hold(ratio, expense.flag,
                         {.subject = expense.subject,
                          .title = expense.title,
                          .detail = std::string("The shadow's ") + expense.noun + " is " + format_number(after) +
                                    " against production's " + format_number(before) + " (" + ratio.spell_value() + ")",
                          .values = json_numbers({{"production", before}, {"shadow", after}, {"ratio", ratio.value}}),
                          .advice = {std::string("Find out why the shadow's ") + expense.plural + " are higher."}});
  if (ratio.value <= kTooGood && &expense != &kTail) {
    finding.raise(
        kUnits, " But that is too good to take on trust.",
        {std::string("Check that both logs measure their ") + expense.plural + " alike, and in the same unit."});
  }
  return finding;
}

// Each percentile is bounded at half the tail, so the ratio's bounds hold however the two are correlated.
Interval ratio_interval(const PerModel<Latencies>& latencies, unsigned percent, double independent, double tail) {
  const Interval before = latencies[kProduction].percentile_interval(percent, independent, tail / 2);
  const Interval after = latencies[kShadow].percentile_interval(percent, independent, tail / 2);
  return {.low = after.low / before.high, .high = after.high / before.low};
}

void plan_latencies(const Evidence& evidence, Plan& plan) {
  const Policy& policy = evidence.policy;
  const Pairs& pairs = evidence.pairs;
  const double independent =
      pairs.clustering == Clustering::by_field ? static_cast<double>(pairs.cluster.distinct().size()) : HUGE_VAL;
  const Interval usual = ratio_interval(evidence.latencies, 95, independent, policy.comparison.tail());
  const double harm_tail = plan.jobs->tail_for(plan.harm_tail, evidence.latencies[kShadow].size());
  plan.judges.emplace_back([=, &policy](const Estimates& estimates) {
    const auto judge_at = [&](const Expense& expense, unsigned percent, const Interval& interval) {
      return judge(expense, {estimates.latency(kProduction, percent), estimates.latency(kShadow, percent)}, interval,
                   policy);
    };
    const Finding main = judge_at(kLatency, 95, usual.is_known() ? usual : Interval());
    // Few requests lie in the far tail, so it must also be slower beyond chance. It is no news if the rest are too.
    Finding tail = judge_at(kTail, 99, {});
    if (tail.flag != kOk && !(ratio_interval(*estimates.latencies, 99, HUGE_VAL, harm_tail).low > 1)) {
      tail.raise(kOk, " But too few requests are so slow to tell that from chance.", {});
    }
    tail.is_quiet = tail.flag == kOk || tail.flag == main.flag;
    return std::vector{main, tail};
  });
}

void plan(const Evidence& evidence, Plan& plan) {
  const Policy& policy = evidence.policy;
  if (can_compare(kLatency, Role::latency, {evidence.latencies[0].size() > 0, evidence.latencies[1].size() > 0},
                  evidence, plan))
    plan_latencies(evidence, plan);
  if (!can_compare(kCost, Role::cost, {evidence.costed[0] > 0, evidence.costed[1] > 0}, evidence, plan)) return;
  const Asked costs =
      plan.ask({.metric = &catalogue::mean_cost(), .aim = Aim::ratio, .tail = policy.comparison.tail()});
  plan.judge([&policy, costs](const Estimates& estimates) {
    return judge(kCost, estimates[costs].values, estimates[costs].interval, policy);
  });
}

Check define() {
  return {.name = "operational_delta",
          .category = Category::operations,
          .flags = {kLatency.flag, kCost.flag, kUnits},
          .uses = {Use::latencies, Use::costs},
          .harm_share = 1,
          .settings = {{kLatency.setting, "Max latency ratio", "The shadow's P95 and P99 latency over production's.",
                        kPositive, 1.5},
                       {kCost.setting, "Max cost ratio", "The shadow's mean cost over production's.", kPositive, 1.5}},
          .plan = plan};
}

}  // namespace shadowgate::checks::operational_delta

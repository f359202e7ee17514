#include "checks/decision.hpp"
#include "checks/limit.hpp"
#include "checks/rounding.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate {
namespace {

// `why_not` says why the data cannot give the metric. For the shadow that is an error; production's gate only notes it.
Judge plan_limit(const Evidence& evidence, Jobs& jobs, size_t model, const Metric& metric, double bound,
                 const std::string& why_not) {
  const Finding blank{.subject = metric.name, .title = std::string(metric.title) + " (limit)"};
  const std::string what = owner(model) + " " + in_sentence(metric.title);
  const Limit limit{.bound = bound, .is_floor = metric.higher_is_better};
  if (!why_not.empty()) return report_now({judge_limit(blank, what, {}, limit, why_not)});
  const Estimate& estimate = jobs.ask(
      {.metric = &metric, .aim = Aim::each_model, .tail = evidence.policy.comparison.tail(), .only_model = model});
  return [=, &estimate](Findings& findings) {
    Finding finding = judge_limit(blank, what, {.value = estimate.values[model], .interval = estimate.each[model]},
                                  limit, estimate.why_no_interval);
    finding.values["rows"] = json_number(estimate.rows);
    finding.values["method"] = estimate.method;
    note_rounding(finding, estimate.rounding[model].most());
    findings.add(finding);
  };
}

}  // namespace

Judge plan_metric_limits(const Evidence& evidence, Jobs& jobs, size_t model) {
  const Limits& limits = evidence.policy.limits;
  std::vector<Judge> judges;
  for (const auto& [name, bound] : limits.metrics) {
    const Metric& metric = metric_named(name);
    if (model == kShadow) require_support(metric, evidence.pairs, "limits.metrics." + name, model);
    judges.push_back(plan_limit(evidence, jobs, model, metric, bound, why_unsupported(metric, evidence.pairs, model)));
  }
  if (limits.max_cost) {
    const bool has_costs = evidence.pairs.with_costs().models[model].cost.has_values();
    if (model == kShadow && !has_costs)
      fail_setting("limits.max_cost", "needs the shadow's costs. Name their field in columns.cost, or remove it.");
    judges.push_back(plan_limit(evidence, jobs, model, catalogue::mean_cost(), *limits.max_cost,
                                has_costs ? "" : "its log has no costs"));
  }
  if (limits.max_error_rate)
    judges.push_back(plan_limit(evidence, jobs, model, catalogue::error_rate(), *limits.max_error_rate, ""));
  return in_turn(std::move(judges));
}

}  // namespace shadowgate

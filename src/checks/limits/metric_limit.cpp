#include "judge/limited.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate::checks::metric_limit {

constexpr const char* kMetrics = "limits.metrics";
constexpr const char* kMaxCost = "limits.max_cost";
constexpr const char* kMaxErrorRate = "limits.max_error_rate";

// `why_not` says why the data cannot give the metric. For the shadow that is an error; production's gate only notes it.
void plan_limit(const Evidence& evidence, Plan& plan, const Metric& metric, double bound, const std::string& why_not) {
  const size_t model = plan.model;
  const Limit limit{.bound = bound, .is_floor = metric.higher_is_better};
  const Finding blank{.subject = metric.name,
                      .title = limit_title(limit, metric.title),
                      .detail = owner(model) + " " + in_sentence(metric.title)};
  if (!why_not.empty()) {
    plan.report(hold({.limit = limit}, why_not, blank));
    return;
  }
  const Asked asked = plan.ask(
      {.metric = &metric, .aim = Aim::each_model, .tail = evidence.policy.comparison.tail(), .only_model = model});
  plan.judge([=](const Estimates& estimates) {
    const Estimate& estimate = estimates[asked];
    Finding finding = hold({estimate.of(model), limit}, estimate.why_no_interval, blank);
    finding.values = {{"rows", json_number(estimate.rows)}, {"method", estimate.method}};
    return finding;
  });
}

void plan(const Evidence& evidence, Plan& plan) {
  const Policy& policy = evidence.policy;
  for (const auto& [name, bound] : policy.at(kMetrics).items()) {
    const Metric& metric = metric_named(name);
    if (plan.model == kShadow) require_support(metric, evidence.pairs, kMetrics + ("." + name), kShadow);
    plan_limit(evidence, plan, metric, bound, why_unsupported(metric, evidence.pairs, plan.model));
  }
  if (policy.is_set(kMaxCost)) {
    if (evidence.costed[kShadow] == 0)
      fail_setting(kMaxCost, "needs the shadow's costs. Name their field in columns.cost, or remove it.");
    plan_limit(evidence, plan, catalogue::mean_cost(), policy.number(kMaxCost),
               evidence.costed[plan.model] > 0 ? "" : "its log has no costs");
  }
  if (policy.is_set(kMaxErrorRate))
    plan_limit(evidence, plan, catalogue::error_rate(), policy.number(kMaxErrorRate), "");
}

Check define() {
  constexpr const char* kBounds = R"("type": "object", "minProperties": 1, "propertyNames": {"$ref": "#/$defs/metric"},
      "additionalProperties": {"type": "number"})";
  return {.name = "metric_limit",
          .category = Category::limits,
          .flags = {kLimitExceeded, kUncertain},
          .uses = {Use::intervals},
          .asked_by =
              {{kMetrics,
                "Floors and ceilings",
                "A bound for each metric: a floor if more is better, and otherwise a ceiling.",
                kBounds,
                kUnknown,
                {Use::named_metrics, Use::answers, Use::weights}},
               {kMaxCost, "Max mean cost", "A ceiling on the mean cost of a request.", kAmount, kUnknown, {Use::costs}},
               {kMaxErrorRate, "Max error rate", "A ceiling on the share of the model's rows that failed.", kShare}},
          .plan = plan,
          .can_hold_production = true};
}

}  // namespace shadowgate::checks::metric_limit

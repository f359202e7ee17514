#include "checks/check.hpp"

#include "base/text.hpp"
#include "checks/groups.hpp"

namespace shadowgate {
namespace {

const Metric* choose_metric(const Policy& policy, const Pairs& pairs) {
  if (!policy.compares || !policy.comparison.uses_labels()) return nullptr;
  const auto usual = [&] {
    if (pairs.task == Task::regression) return "rmse";
    if (pairs.task == Task::graded) return "mean_grade";
    return pairs.models[0].score && pairs.models[1].score ? "roc_auc" : "accuracy";
  };
  const Metric& metric = metric_named(policy.comparison.metric.value_or(usual()));
  require_support(metric, pairs, "comparison.metric");
  return &metric;
}

Quantiles latencies_of(const Pairs& pairs, size_t model) { return {pairs.models[model].latency, pairs.count}; }

bool compares(const Policy& policy) { return policy.compares; }
bool has_report(const Policy& policy) { return policy.has_report; }

template <Judge (*kPlan)(const Evidence&, Jobs&, size_t)>
Judge for_shadow(const Evidence& evidence, Jobs& jobs) {
  return kPlan(evidence, jobs, kShadow);
}

Judge plan_no_limits(const Evidence& /*evidence*/, Jobs& /*jobs*/) {
  return report_now({not_applicable("Limits",
                                    "The shadow was not judged on its own terms, and beating a bad model is no proof "
                                    "of a good one. Add limits to the policy.")});
}

std::string beside(double value, double limit, int digits, std::string (*format)(double, int)) {
  while (digits < 17 && value != limit && format(value, digits) == format(limit, digits)) ++digits;
  return format(value, digits);
}

}  // namespace

std::span<const Check> checks() {
  static const std::vector<Check> kChecks{
      {"min_accuracy_gain",
       plan_min_accuracy_gain,
       [](const Policy& p) { return p.criteria.min_accuracy_gain.has_value(); },
       {"CRITERION_FAILED"}},
      {"max_latency_p95",
       plan_max_latency_p95,
       [](const Policy& p) { return p.criteria.max_latency_p95.has_value(); },
       {"CRITERION_FAILED"}},
      {"min_agreement_rate",
       plan_min_agreement_rate,
       [](const Policy& p) { return p.criteria.min_agreement_rate.has_value(); },
       {"CRITERION_FAILED"}},
      {"challenger_performance",
       plan_performance,
       has_report,
       {"CHALLENGER_WORSE", "CHALLENGER_NOT_BETTER", kUncertain}},
      {"challenger_guardrails",
       plan_guardrails,
       [](const Policy& p) { return !p.comparison.guardrails.empty(); },
       {"GUARDRAIL_REGRESSED", kUncertain}},
      {"decision_quality", plan_decision_quality, compares, {"DECISIONS_WORSE", kUncertain}},
      {"subgroup_regression", plan_subgroups, compares, {"SUBGROUP_WORSE", kUncertain}},
      {"discovered_segment", plan_discovered_segments, compares, {"SUBGROUP_WORSE"}},
      {"fairness_delta", plan_fairness_delta, compares, {"DISPARITY_WIDENED", kUncertain}},
      {"decision_churn", plan_churn, compares, {"HIGH_CHURN"}},
      {"operational_delta", plan_operational, compares, {"SLOWER", "DEARER"}},
      {"prediction_dislocation", plan_dislocation, compares, {"DISLOCATION"}},
      {"comparison_integrity",
       plan_integrity,
       compares,
       {"SCORES_INVERTED", "LABELS_DISJOINT", "IDENTICAL_LOGS", "ONE_CLASS", "CONSTANT_DECISION"}},
      {"limits", plan_no_limits, [](const Policy& p) { return p.has_report && !p.limits.any(); }, {}},
      {"metric_limit",
       for_shadow<plan_metric_limits>,
       [](const Policy& p) { return p.limits.bounds_metrics(); },
       {kLimitExceeded, kUncertain},
       plan_metric_limits},
      {"fairness_limit",
       for_shadow<plan_fairness_limits>,
       [](const Policy& p) { return !p.limits.fairness.empty(); },
       {kLimitExceeded, kUncertain},
       plan_fairness_limits},
      {"target_leakage",
       plan_target_leakage,
       [](const Policy& p) { return p.limits.max_feature_power.has_value(); },
       {kLimitExceeded, kUncertain}},
      {"split_overlap",
       plan_split_overlap,
       [](const Policy& p) { return p.limits.max_train_overlap.has_value(); },
       {kLimitExceeded}},
      {"feature_drift",
       plan_feature_drift,
       [](const Policy& p) { return p.limits.max_drift.has_value(); },
       {kLimitExceeded}},
      {"model_card",
       plan_model_card,
       [](const Policy& p) { return !p.limits.required_fields.empty(); },
       {kLimitExceeded}},
      {"pii", plan_pii, [](const Policy& p) { return p.limits.pii; }, {kLimitExceeded}},
      {"coverage", plan_coverage, has_report, {"LOW_COVERAGE"}},
      {"lost_requests", plan_lost_requests, compares, {"LOST_HARDER", kUncertain}},
      {"label_free_bound", plan_label_free_bound, compares, {}}};
  return kChecks;
}

Evidence::Evidence(const Policy& settings, const Pairs& rows)
    : policy(settings),
      pairs(rows),
      tally(count_pairs(rows)),
      latencies{latencies_of(rows.with_latencies(), kProduction), latencies_of(rows.with_latencies(), kShadow)},
      latency_p95{latencies[kProduction].percentile(95), latencies[kShadow].percentile(95)},
      metric(choose_metric(settings, rows)),
      groupings(group_pairs(rows)) {
  if (!pairs.counted) return;
  const Pairs& timed = pairs.with_latencies();
  for (const size_t model : kModels) {
    const Ranges& ranges = timed.models[model].ranges;
    raw_latency_p95[model] = {.low = Quantiles(ranges.low, timed.count).percentile(95),
                              .high = Quantiles(ranges.high, timed.count).percentile(95)};
  }
}

Evidence Evidence::leaning(Lean way) const {
  Evidence leant = *this;
  leant.lean = way;
  for (const size_t model : kModels) {
    const bool is_slower = (model == kShadow) == (way == Lean::against);
    leant.latency_p95[model] = is_slower ? raw_latency_p95[model].high : raw_latency_p95[model].low;
  }
  return leant;
}

double Evidence::latency_rounding(size_t model) const {
  return std::max(raw_latency_p95[model].high - latency_p95[model], latency_p95[model] - raw_latency_p95[model].low);
}

Finding not_applicable(std::string title, std::string why, std::optional<std::string> subject) {
  return {.subject = std::move(subject), .flag = kNotApplicable, .title = std::move(title), .detail = std::move(why)};
}

Judge report_now(std::vector<Finding> findings) {
  return [own = std::move(findings)](Findings& all) { all.list.insert(all.list.end(), own.begin(), own.end()); };
}

Judge in_turn(std::vector<Judge> judges) {
  return [all = std::move(judges)](Findings& findings) {
    for (const Judge& judge : all) judge(findings);
  };
}

std::string format_beside(double value, double limit) { return beside(value, limit, 4, format_number); }
std::string percent_beside(double share, double limit) { return beside(share, limit, 3, format_percent); }

}  // namespace shadowgate

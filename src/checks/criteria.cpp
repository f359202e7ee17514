#include "base/text.hpp"
#include "checks/check.hpp"
#include "checks/headline_metrics.hpp"
#include "checks/rounding.hpp"

namespace shadowgate {
namespace {

// Equality passes.
Judge judge(Finding finding, double value, double limit, bool is_floor, double rounding = 0) {
  const bool passes = is_floor ? value >= limit : value <= limit;
  const std::string bound = finding.limit;
  finding.limit = (is_floor ? "at least " : "at most ") + bound;
  finding.detail += passes
                        ? ", which meets the limit of "
                        : (is_floor ? ", which is below the least allowed, " : ", which is above the most allowed, ");
  finding.detail += bound + ".";
  finding.values = {{"value", json_number(value)}, {"limit", json_number(limit)}};
  note_rounding(finding, rounding);
  if (!passes) finding.raise("CRITERION_FAILED", Effect::block);
  return report_now({finding});
}

void require_decisions(const Pairs& pairs, const std::string& setting, bool grades_will_do) {
  if (pairs.task == Task::regression || (pairs.grades_are_marks && grades_will_do)) return;
  const std::string reason = pairs.task == Task::graded ? "the answers are graded. Use the comparison in its place"
                                                        : why_unsupported(metric_named("accuracy"), pairs);
  if (!reason.empty()) fail_setting(setting, "cannot be checked, because " + reason + ".");
}

}  // namespace

Judge plan_min_accuracy_gain(const Evidence& evidence, Jobs& /*jobs*/) {
  const std::string setting = "criteria.min_accuracy_gain";
  require_decisions(evidence.pairs, setting, true);
  const Tally& tally = evidence.tally;
  if (tally.labelled == 0) {
    fail_setting(setting,
                 "needs outcomes, but no paired row has one in \"actual\". Name their field in columns.actual, give "
                 "labels, or remove this criterion.");
  }
  const double gain = headline_metrics(evidence).accuracy_gain;
  const double limit = evidence.policy.criteria.min_accuracy_gain.value_or(0);
  const std::string shown = (gain > 0 ? "+" : "") + format_beside(gain, limit);
  return judge({.title = "Accuracy gain",
                .value = shown,
                .limit = format_exact(limit),
                .detail = "The shadow got " + format_count(tally.right(kShadow)) + " of " +
                          format_count(tally.labelled, "labelled request") + " right and production " +
                          format_count(tally.right(kProduction)) + ": a gain of " + shown},
               gain, limit, true);
}

Judge plan_max_latency_p95(const Evidence& evidence, Jobs& /*jobs*/) {
  const double latency = evidence.latency_p95[kShadow];
  if (std::isnan(latency)) {
    const Log& log = evidence.pairs.source.models[kShadow];
    Location place = log.table->locate();
    place.setting = "criteria.max_latency_p95";
    throw Error(ErrorCode::invalid_data, place,
                "max_latency_p95 needs the shadow's latencies, but no row has one. The fields found are: " +
                    list_of(log.table->names_seen) +
                    ". Name the right one in columns.latency, or remove this criterion.");
  }
  const double limit = evidence.policy.criteria.max_latency_p95.value_or(0);
  const std::string shown = format_beside(latency, limit);
  return judge({.title = "P95 latency",
                .value = shown,
                .limit = format_exact(limit),
                .detail = "Over " + format_count(evidence.latencies[kShadow].size(), "request") +
                          ", the shadow's 95th percentile latency is " + shown},
               latency, limit, false, evidence.latency_rounding(kShadow));
}

Judge plan_min_agreement_rate(const Evidence& evidence, Jobs& /*jobs*/) {
  require_decisions(evidence.pairs, "criteria.min_agreement_rate", false);
  const double rate = headline_metrics(evidence).agreement_rate;
  const double limit = evidence.policy.criteria.min_agreement_rate.value_or(0);
  const std::string shown = format_beside(rate, limit);
  return judge({.title = "Agreement rate",
                .value = shown,
                .limit = format_exact(limit),
                .detail = "The models agree on " + format_count(evidence.tally.agreed) + " of " +
                          format_count(evidence.tally.paired, "request") + ": a rate of " + shown},
               rate, limit, true);
}

}  // namespace shadowgate

#include <algorithm>

#include "base/text.hpp"
#include "checks/decision.hpp"
#include "checks/group_rates.hpp"
#include "checks/limit.hpp"
#include "checks/rounding.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate {
namespace {

// The first three are as Fairlearn defines them "between groups".
struct Measure {
  const char* key;
  const char* title;
  std::vector<const Metric*> rates;  // with two, the larger gap counts
  bool is_ratio = false;
  bool is_relative = false;  // to the rate over all rows
};

const Measure& measure_named(const std::string& key) {
  namespace c = catalogue;
  static const std::vector<Measure> kMeasures{
      {.key = "demographic_parity", .title = "Gap in selection rate", .rates = {&c::selection_rate()}},
      {.key = "equalised_odds",
       .title = "Larger gap in error rates",
       .rates = {&c::true_positive_rate(), &c::false_positive_rate()}},
      {.key = "impact_ratio", .title = "Impact ratio", .rates = {&c::selection_rate()}, .is_ratio = true},
      {.key = "calibration_gap", .title = "Gap in calibration error", .rates = {&metric_named("ece")}},
      {.key = "mean_gap",
       .title = "Relative gap in mean prediction",
       .rates = {&c::mean_prediction()},
       .is_relative = true},
      {.key = "error_parity", .title = "Relative gap in MAE", .rates = {&metric_named("mae")}, .is_relative = true}};
  return *std::ranges::find_if(kMeasures, [&](const Measure& measure) { return measure.key == key; });
}

// The lowest rate over the highest is a gap on the scale of logarithms.
Bounded lowest_over_highest(std::vector<Bounded> rates, bool are_independent) {
  const auto [lowest, highest] = std::ranges::minmax(rates, {}, &Bounded::value);
  if (highest.value == 0) return {};
  const auto logarithm = [](double rate) { return std::isnan(rate) ? rate : std::log(std::max(rate, 1e-12)); };
  for (Bounded& rate : rates)
    rate = {.value = logarithm(rate.value),
            .interval = {.low = logarithm(rate.interval.low), .high = logarithm(rate.interval.high)}};
  const Interval gap = Gaps(are_independent && lowest.value > 0).gap(rates).interval;
  const double ratio = lowest.value / highest.value;
  return {.value = ratio, .interval = {.low = std::min(std::exp(-gap.high), ratio), .high = std::exp(-gap.low)}};
}

Bounded measure_one(const Measure& measure, const GroupRates& rates, size_t model, const Pairs& pairs) {
  if (!rates.why_no_gap().empty()) return {};
  // The bounds on a calibration error are too lopsided to combine by their squares.
  const bool are_independent = !pairs.cluster && rates.rate().is_smooth;
  return measure.is_ratio ? lowest_over_highest(rates.levels(model), are_independent)
                          : Gaps(are_independent).gap(rates.levels(model));
}

// If one of them is unknown, the other can still break the limit but cannot meet it.
Bounded larger_of(const Bounded& a, const Bounded& b) {
  const bool are_known = a.interval.is_known() && b.interval.is_known();
  return {.value = std::fmax(a.value, b.value),
          .interval = {.low = std::fmax(a.interval.low, b.interval.low),
                       .high = are_known ? std::max(a.interval.high, b.interval.high) : kUnknown}};
}

Finding blank_for(const Measure& measure, const std::string& field) {
  return {.subject = field + ":" + measure.key, .title = std::string(measure.title) + " by " + field + " (limit)"};
}

Finding judge(const Measure& measure, const std::vector<GroupRates>& rates, const Estimate* overall, Limit limit,
              size_t model, const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  double rounding = rates.front().rounding_of_gap(model);
  Bounded measured = measure_one(measure, rates.front(), model, pairs);
  const GroupRates* widest = &rates.front();
  if (rates.size() > 1) {
    const Bounded other = measure_one(measure, rates.back(), model, pairs);
    if (!(measured.value >= other.value)) widest = &rates.back();
    measured = larger_of(measured, other);
  }
  if (overall != nullptr) {
    const double unit = overall->values[model] == 0 ? kUnknown : std::abs(overall->values[model]);
    measured = {.value = measured.value / unit,
                .interval = {.low = measured.interval.low / unit, .high = measured.interval.high / unit}};
    rounding /= unit;
  }
  measured.interval = measured.interval.shifted(-static_cast<double>(evidence.lean) * rounding);
  std::string why_unsure = "the groups give too little to go on";
  for (const GroupRates& rate : rates) why_unsure = rate.why_no_gap().empty() ? why_unsure : rate.why_no_gap();
  const std::string& field = widest->field();
  Finding finding =
      judge_limit(blank_for(measure, field),
                  owner(model) + " " + fold_case({measure.title, 1}) + (measure.title + 1) + " by " + field, measured,
                  limit, why_unsure);
  if (widest->why_no_gap().empty())
    finding.detail += " Its " + in_sentence(widest->rate().title) + " runs " + widest->extremes(model) + ".";
  note_rounding(finding, rounding);
  finding.values["rate"] = widest->rate().name;
  finding.values["groups"] = widest->to_json(model);
  return finding;
}

std::string why_not_measurable(const Measure& measure, const Pairs& pairs, size_t model) {
  const Metric& rate = *measure.rates.front();
  if (rate.needs == Needs::positive && pairs.task == Task::multiclass && !pairs.positive)
    return "no class is named as the favourable one. Set positive_label";
  return why_unsupported(rate, pairs, model);
}

}  // namespace

Judge plan_fairness_limits(const Evidence& evidence, Jobs& jobs, size_t model) {
  const Pairs& pairs = evidence.pairs;
  if (pairs.protected_fields.empty())
    fail_setting("limits.fairness", "needs groups. Name them in columns.protected (--protected), or remove it.");
  std::vector<Judge> judges;
  for (const auto& [key, bound] : evidence.policy.limits.fairness) {
    const Measure& measure = measure_named(key);
    const Limit limit{.bound = bound, .is_floor = measure.is_ratio};
    const std::string why_not = why_not_measurable(measure, pairs, model);
    if (model == kShadow && !why_not.empty())
      fail_setting("limits.fairness." + key, "cannot be computed, because " + why_not + ".");
    for (const Grouping& grouping : evidence.groupings) {
      if (!grouping.is_protected) continue;
      if (!why_not.empty()) {
        judges.push_back(report_now(
            {judge_limit(blank_for(measure, grouping.field), owner(model) + " " + key, {}, limit, why_not)}));
        continue;
      }
      std::vector<GroupRates> rates;
      rates.reserve(measure.rates.size());
      const double tail = evidence.policy.comparison.tail() / static_cast<double>(measure.rates.size());
      for (const Metric* rate : measure.rates) rates.emplace_back(evidence, jobs, grouping, *rate, tail, model);
      const Estimate* overall =
          measure.is_relative ? &jobs.ask({.metric = measure.rates.front(), .only_model = model}) : nullptr;
      judges.emplace_back([=, &measure, &evidence](Findings& findings) {
        findings.add(judge(measure, rates, overall, limit, model, evidence));
      });
    }
  }
  return in_turn(std::move(judges));
}

}  // namespace shadowgate

#include <algorithm>

#include "judge/group_rates.hpp"
#include "judge/limited.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate::checks::fairness_limit {

constexpr const char* kSection = "limits.fairness";

// The first three are as Fairlearn defines them "between groups".
struct Measure {
  Setting setting;
  const char* title;
  std::vector<const Metric*> rates;  // with two, the larger gap counts
  bool is_ratio = false;
  bool is_relative = false;  // to the rate over all rows

  [[nodiscard]] std::string key() const { return setting.path + std::strlen(kSection) + 1; }
};

const std::vector<Measure>& measures() {
  namespace c = catalogue;
  static const std::vector<Measure> kMeasures{
      {.setting = {"limits.fairness.demographic_parity", "Max selection gap",
                   "The highest group's selection rate minus the lowest's.", kShare},
       .title = "gap in selection rate",
       .rates = {&c::selection_rate()}},
      {.setting = {"limits.fairness.equalised_odds", "Max error-rate gap",
                   "The larger of the gaps in the true and the false positive rate.", kShare},
       .title = "larger gap in error rates",
       .rates = {&c::true_positive_rate(), &c::false_positive_rate()}},
      {.setting = {"limits.fairness.impact_ratio", "Min impact ratio",
                   "The lowest group's selection rate over the highest's. 0.8 is the four-fifths rule.", kShare},
       .title = "impact ratio",
       .rates = {&c::selection_rate()},
       .is_ratio = true},
      {.setting = {"limits.fairness.calibration_gap",
                   "Max calibration gap",
                   "The highest group's calibration error minus the lowest's.",
                   kShare,
                   kUnknown,
                   {Use::scores}},
       .title = "gap in calibration error",
       .rates = {&metric_named("ece")}},
      {.setting = {"limits.fairness.mean_gap", "Max gap in means",
                   "For regression: the gap in mean prediction, over the overall mean.", kAmount},
       .title = "relative gap in mean prediction",
       .rates = {&c::mean_prediction()},
       .is_relative = true},
      {.setting = {"limits.fairness.error_parity", "Max gap in errors",
                   "For regression: the gap in MAE, over the overall MAE.", kAmount},
       .title = "relative gap in MAE",
       .rates = {&metric_named("mae")},
       .is_relative = true}};
  return kMeasures;
}

// The lowest rate over the highest is a gap on the scale of logarithms.
Bounded lowest_over_highest(std::vector<Bounded> rates, bool are_independent) {
  const auto [lowest, highest] = std::ranges::minmax(rates, {}, &Bounded::value);
  if (highest.value == 0) return {};
  const auto logarithm = [](double rate) { return std::isnan(rate) ? rate : std::log(std::max(rate, 1e-12)); };
  for (Bounded& rate : rates)
    rate = {logarithm(rate.value), {logarithm(rate.interval.low), logarithm(rate.interval.high)}};
  const Interval gap = Gaps(are_independent && lowest.value > 0).gap(rates).interval;
  const double ratio = lowest.value / highest.value;
  return {.value = ratio, .interval = {.low = std::min(std::exp(-gap.high), ratio), .high = std::exp(-gap.low)}};
}

Bounded measure_one(const Measure& measure, const GroupRates& rates, size_t model, const Pairs& pairs) {
  if (!rates.why_no_gap().empty()) return {};
  // The bounds on a calibration error are too lopsided to combine by their squares.
  const bool are_independent = !pairs.cluster && rates.rate().is_smooth;
  return measure.is_ratio ? lowest_over_highest(rates.levels(model), are_independent)
                          : rates.gap(model, Gaps(are_independent));
}

// If one of them is unknown, the other can still break the limit but cannot meet it.
Bounded larger_of(const Bounded& a, const Bounded& b) {
  const bool are_known = a.interval.is_known() && b.interval.is_known();
  return {.value = std::fmax(a.value, b.value),
          .interval = {.low = std::fmax(a.interval.low, b.interval.low),
                       .high = are_known ? std::max(a.interval.high, b.interval.high) : kUnknown}};
}

// With one rate, `first` and `last` are the same. `unit` is what the gap is a share of.
Finding judge(const Measure& measure, const GroupRates& first, const GroupRates& last, double unit, Limit limit,
              size_t model, const Pairs& pairs, Finding finding) {
  const Bounded of_first = measure_one(measure, first, model, pairs);
  const Bounded of_last = measure_one(measure, last, model, pairs);
  const Bounded larger = larger_of(of_first, of_last);
  std::string why_unsure = "the groups give too little to go on";
  for (const GroupRates* rates : {&first, &last})
    why_unsure = rates->why_no_gap().empty() ? why_unsure : rates->why_no_gap();
  finding = hold({{larger.value / unit, larger.interval.divided(unit)}, limit}, why_unsure, finding);
  const GroupRates& widest = of_first.value >= of_last.value ? first : last;
  if (widest.why_no_gap().empty())
    finding.detail += " Its " + in_sentence(widest.rate().title) + " runs " + widest.extremes(model) + ".";
  finding.values = {{"rate", widest.rate().name}, {"groups", widest.to_json(model)}};
  return finding;
}

std::string why_not_measurable(const Measure& measure, const Pairs& pairs, size_t model) {
  const Metric& rate = *measure.rates.front();
  if (rate.needs == Needs::positive && pairs.task == Task::multiclass && !pairs.positive)
    return "no class is named as the favourable one. Set positive_label";
  return why_unsupported(rate, pairs, model);
}

void plan_field(const Evidence& evidence, Plan& plan, const Measure& measure, const Grouping& grouping) {
  const size_t model = plan.model;
  const Limit limit{.bound = evidence.policy.number(measure.setting.path), .is_floor = measure.is_ratio};
  const std::string what = measure.title + (" by " + grouping.field);
  const Finding blank{.subject = grouping.field + ":" + measure.key(),
                      .title = limit_title(limit, what),
                      .detail = owner(model) + " " + what};
  if (const std::string why_not = why_not_measurable(measure, evidence.pairs, model); !why_not.empty()) {
    if (model == kShadow) fail_setting(measure.setting.path, "cannot be computed, because " + why_not + ".");
    plan.report(hold({.limit = limit}, why_not, blank));
    return;
  }
  const double tail = evidence.policy.comparison.tail() / static_cast<double>(measure.rates.size());
  const GroupQuestions first(evidence, plan, grouping, *measure.rates.front(), tail, model);
  const GroupQuestions last(evidence, plan, grouping, *measure.rates.back(), tail, model);
  std::optional<Asked> overall;
  if (measure.is_relative) overall = plan.ask({.metric = measure.rates.front(), .only_model = model});
  plan.judge([=, &measure, &evidence](const Estimates& estimates) {
    const double unit = overall ? std::abs(estimates[*overall].values[model]) : 1;
    return judge(measure, {first, estimates}, {last, estimates}, unit == 0 ? kUnknown : unit, limit, model,
                 evidence.pairs, blank);
  });
}

void plan(const Evidence& evidence, Plan& plan) {
  if (evidence.pairs.protected_fields.empty())
    fail_setting(kSection, "needs groups. Name them in columns.protected (--protected), or remove it.");
  for (const auto& [key, bound] : evidence.policy.at(kSection).items()) {
    for (const Grouping& grouping : evidence.groupings) {
      if (grouping.is_protected)
        plan_field(evidence, plan, *std::ranges::find(measures(), key, &Measure::key), grouping);
    }
  }
}

Check define() {
  Check check{.name = "fairness_limit",
              .category = Category::limits,
              .flags = {kLimitExceeded, kUncertain},
              .uses = {Use::answers, Use::protected_fields, Use::weights, Use::intervals},
              .plan = plan,
              .can_hold_production = true};
  for (const Measure& measure : measures()) check.asked_by.push_back(measure.setting);
  return check;
}

}  // namespace shadowgate::checks::fairness_limit

#include <algorithm>

#include "judge/limited.hpp"
#include "stats/ordering.hpp"

namespace shadowgate::checks::target_leakage {

constexpr const char* kSetting = "limits.validation.max_feature_power";
constexpr const char* kTitle = "Strongest single feature";

struct Point {
  double feature;
  double outcome;
  double count;
};
using Points = std::vector<Point>;

// By feature, then by outcome, with equal points merged, so that no sum depends on the order of the rows.
Points sorted(const Points& points) {
  std::vector<Keyed> order(points.size());
  for_each_row(points.size(), [&](Row i) { order[i] = {.key = ordered_bits(points[i].outcome), .index = i}; });
  sort_keyed(order);
  std::vector<Keyed> by_feature(points.size());
  for_each_row(points.size(),
               [&](Row i) { by_feature[i] = {.key = ordered_bits(points[order[i].index].feature), .index = i}; });
  sort_keyed(by_feature);
  Points merged;
  for_each_row(points.size(), [&](Row i) {
    const Point& point = points[order[by_feature[i].index].index];
    if (merged.empty() || merged.back().feature != point.feature || merged.back().outcome != point.outcome)
      merged.push_back({point.feature, point.outcome, 0});
    merged.back().count += point.count;
  });
  return merged;
}

// Calls visit(run) for each run of points with one value of the feature.
template <class Visit>
void for_each_value(Points& points, Visit visit) {
  for (auto first = points.begin(); first != points.end();) {
    const auto last =
        std::find_if(first, points.end(), [&](const Point& point) { return point.feature != first->feature; });
    visit(std::span(first, last));
    first = last;
  }
}

template <class Term>
double total(std::span<const Point> points, Term term) {
  double sum = 0;
  for (const Point& point : points) sum += point.count * term(point);
  return sum;
}

double size_of(std::span<const Point> points) {
  return total(points, [](const Point&) { return 1; });
}
double sum_of_outcomes(std::span<const Point> points) {
  return total(points, [](const Point& point) { return point.outcome; });
}

double rank_power(Points points) {
  double right = 0;
  double positives = 0;
  double negatives = 0;
  for_each_value(points, [&](std::span<const Point> tie) {
    const double tied_negatives = size_of(tie) - sum_of_outcomes(tie);
    right += sum_of_outcomes(tie) * (negatives + (tied_negatives / 2));
    positives += sum_of_outcomes(tie);
    negatives += tied_negatives;
  });
  return std::abs((2 * right / (positives * negatives)) - 1);
}

double correlation_power(const Points& points) {
  const double x = total(points, [](const Point& p) { return p.feature; }) / size_of(points);
  const double y = sum_of_outcomes(points) / size_of(points);
  const double spread = total(points, [=](const Point& p) { return (p.feature - x) * (p.feature - x); });
  const double outcome_spread = total(points, [=](const Point& p) { return (p.outcome - y) * (p.outcome - y); });
  if (points.empty() || points.front().feature == points.back().feature) return outcome_spread > 0 ? 0 : kUnknown;
  return std::min(std::abs(total(points, [=](const Point& p) { return (p.feature - x) * (p.outcome - y); })) /
                      std::sqrt(spread * outcome_spread),
                  1.0);
}

// Words have no order, so each stands for the mean outcome of its rows. Rare ones would only recite their own.
Points as_mean_outcomes(Points points) {
  constexpr double kFewestRows = 10;
  const double overall = sum_of_outcomes(points) / size_of(points);
  for_each_value(points, [&](std::span<Point> rows) {
    const double mean = size_of(rows) < kFewestRows ? overall : sum_of_outcomes(rows) / size_of(rows);
    for (Point& point : rows) point.feature = mean;
  });
  return sorted(points);
}

// The feature's values, or else whether it has one: a refund date that only frauds have gives the outcome away too.
double power_of(const Pairs& pairs, const Column& feature, std::optional<double> positive) {
  const bool has_words = feature.any([](Cell cell) { return cell.is_text(); });
  Points values;
  Points presence;
  const bool has_gaps = feature.has_missing();
  for_each_row(pairs.size(), [&](Row row) {
    if (!pairs.is_labelled(row) || !pairs.is_paired(row)) return;
    const double outcome =
        positive ? static_cast<double>(pairs.actual.number(row) == *positive) : pairs.actual.number(row);
    const Cell cell = feature[row];
    if (has_gaps) presence.push_back({cell.is_missing() ? 0.0 : 1.0, outcome, pairs.count_of(row)});
    const double value =
        has_words ? static_cast<double>(mix(pairs.values.vocabulary().hash(cell)) >> 11U) : cell.number();
    if (std::isfinite(value) && !cell.is_missing()) values.push_back({value, outcome, pairs.count_of(row)});
  });
  const auto power = [&](const Points& points) { return positive ? rank_power(points) : correlation_power(points); };
  // A handful of values can line up with the outcome by chance.
  const bool has_enough = size_of(values) >= std::min(30.0, size_of(presence) / 2);
  values = sorted(values);
  return std::fmax(has_enough ? power(has_words ? as_mean_outcomes(values) : values) : kUnknown,
                   power(sorted(presence)));
}

double strongest_power(const Pairs& pairs, const Column& feature) {
  if (pairs.task == Task::regression) return power_of(pairs, feature, std::nullopt);
  double strongest = kUnknown;
  for (const Occurrence& outcome :
       pairs.actual.distinct(Column::Among::all_values, pairs.task == Task::binary ? 1 : SIZE_MAX)) {
    const double positive = pairs.task == Task::binary && pairs.positive ? *pairs.positive : outcome.cell.number();
    strongest = std::fmax(strongest, power_of(pairs, feature, positive));
  }
  return strongest;
}

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  require_features(pairs, kSetting);
  if (pairs.task == Task::graded) fail_setting(kSetting, "needs outcomes, and graded answers have none. Remove it.");
  Json powers = Json::object();
  Counted strongest{kUnknown, {evidence.policy.number(kSetting)}};
  std::string name;
  for (const Attribute& feature : pairs.features) {
    const double power = strongest_power(pairs, feature.cells);
    powers[feature.name] = json_number(power);
    if (std::isnan(power) || power <= strongest.value) continue;
    strongest.value = power;
    name = feature.name;
  }
  if (std::isnan(strongest.value)) {
    plan.report(hold({.limit = strongest.limit}, "there are no outcomes that vary yet",
                     {.title = kTitle, .detail = "The power of the features"}));
    return;
  }
  plan.report(hold(strongest, kLimitExceeded,
                   {.title = kTitle,
                    .detail = "The feature that best predicts the outcome alone is " + quote(name) +
                              ", with a power of " + strongest.spell_value(),
                    .values = {{"field", name}, {"features", powers}},
                    .advice = {"Check that " + quote(name) + " is known before the outcome is."}}));
}

Check define() {
  return {.name = "target_leakage",
          .category = Category::limits,
          .flags = {kLimitExceeded, kUncertain},
          .asked_by = {{kSetting,
                        "Max power of a feature",
                        "How well one feature alone may predict the outcome: |2 AUC - 1|, or |r|.",
                        kShare,
                        kUnknown,
                        {Use::features}}},
          .plan = plan};
}

}  // namespace shadowgate::checks::target_leakage

#include <algorithm>

#include "judge/check.hpp"
#include "judge/identical_logs.hpp"

// A shadow that falls back to production's answer is never worse, and was never tested.
namespace shadowgate::checks::copied_outputs {

constexpr const char* kSetting = "comparison.max_copied_share";
constexpr const char* kTitle = "Outputs copied from production";
constexpr Flag kCopied{"OUTPUTS_COPIED", Effect::review};
constexpr double kFewestTies = 30;
// Two good models can well give the same decisions on fewer.
constexpr double kFewestEqualDecisions = 1000;

struct Ties {
  double answered = 0;
  double all = 0;
  double unexplained = 0;
};

// Half a unit of the last decimal, if all values have so few that a copy could have been rounded to them.
double half_unit(const Column& values) {
  Interval range{.low = HUGE_VAL, .high = -HUGE_VAL};
  double scale = 1;
  constexpr double kFinest = 1e9;
  Column::scan(
      values.size(),
      [&](Row, Cell cell) {
        const double value = cell.number();
        range = {.low = std::min(range.low, value), .high = std::max(range.high, value)};
        while (scale <= kFinest && std::abs((value * scale) - std::nearbyint(value * scale)) > 1e-5) scale *= 10;
      },
      values);
  return scale > kFinest || (range.high - range.low) * scale < 50 ? 0 : 0.500001 / scale;
}

// For a fallback that is logged to fewer decimals than the shadow's own answers.
bool is_rounded_copy(double original, double copy) {
  if (std::abs(original - copy) > 5e-4) return false;
  return std::ranges::any_of(std::array{1e3, 1e4, 1e5},
                             [&](double scale) { return std::nearbyint(original * scale) / scale == copy; });
}

// Values tie if one could be the other after rounding, to decimals or to 32 bits. A tie is honest at a value that many
// requests share, such as 0 or 1, or where the models are also often just one step further apart.
Ties count_ties(const Pairs& pairs, const Column& before, const Column& after, double fewest) {
  const double rounding = std::max(half_unit(before), half_unit(after));
  const auto for_each_pair = [&](auto visit) {
    Column::scan(
        pairs.size(),
        [&](Row row, Cell a, Cell b) {
          const double apart = std::abs(a.number() - b.number());
          const bool ties =
              apart <= std::max(rounding, 1.2e-7 * std::abs(a.number())) || is_rounded_copy(a.number(), b.number());
          if (pairs.both_answered(row)) visit(a.number(), ties ? 0 : apart, pairs.count_of(row));
        },
        before, after);
  };
  Ties ties;
  double step = HUGE_VAL;
  for_each_pair([&](double, double apart, double count) {
    ties.answered += count;
    ties.all += apart == 0 ? count : 0;
    if (apart > 0 && apart < step) step = apart;
  });
  if (ties.all < fewest * ties.answered) return ties;

  double near = 0;
  ankerl::unordered_dense::map<uint64_t, double, QuickHash> by_value;
  for_each_pair([&](double value, double apart, double count) {
    // Values that agree to five digits, or after the rounding, count as one.
    if (apart == 0)
      by_value[std::bit_cast<uint64_t>(rounding > 0 ? std::round(value / 2 / rounding) + 0.0 : value) >> 36U] += count;
    near += apart > 0 && apart < 1.9 * step ? count : 0;
  });
  if (near > 0 && (near >= ties.all / 10 || near >= (ties.answered - ties.all) / 2)) return ties;
  for (const auto& [value, count] : by_value) ties.unexplained += count < ties.answered / 20 ? count : 0;
  return ties;
}

Finding judge(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  const auto& [production, shadow] = pairs.models;
  const bool are_scores = pairs.is_classification() && production.has_scores() && shadow.has_scores();
  const auto output_of = [&](const Answers& answers) {
    return !are_scores ? answers.prediction : (answers.score ? answers.score : answers.class_scores.back());
  };
  if (!evidence.has_single_values) return needs_single_values(kTitle);
  const double limit = evidence.policy.number(kSetting);
  const Ties ties = count_ties(pairs, output_of(production), output_of(shadow), limit);
  // Two graders' marks, or two models' classes, tie often. Only a whole copy is telling, unless both are always right.
  const bool are_continuous = are_scores || pairs.task == Task::regression;
  const bool is_whole =
      ties.all == ties.answered && ties.all >= kFewestEqualDecisions && limit < 1 &&
      (are_continuous || evidence.tally.labelled == 0 || evidence.tally.both_right < evidence.tally.labelled);
  if (!is_whole && !(are_continuous && ties.unexplained >= kFewestTies && ties.unexplained > limit * ties.answered))
    return nothing_found(kTitle, "The models' outputs are equal no more often than their coarseness explains.");
  const double share = ties.all / ties.answered;
  return {
      .title = kTitle,
      .measure = Counted{share, {limit}, Counted::Style::share},
      .flag = kCopied,
      .detail = std::string("The shadow's ") + (are_scores ? "score" : "answer") +
                " is production's, but for any rounding, for " + format_count(ties.all) + " of " +
                format_count(ties.answered, "request") + ", which separate models would not give.",
      .advice = {.text = "Check whether the shadow falls back to production, and judge only its own answers. If it is "
                         "meant to give the same outputs, set comparison.max_copied_share to 1.",
                 .setting = kSetting}};
}

Check define() {
  return {
      .name = "copied_outputs",
      .category = Category::data,
      .flags = {kCopied},
      .settings = {{kSetting, "Max copied outputs",
                    "The share of continuous outputs that may be production's. 1 allows a whole copy.", kShare, 0.2}},
      .plan = [](const Evidence& evidence, Plan& plan) {
        if (!are_identical(evidence)) plan.report(judge(evidence));
      }};
}

}  // namespace shadowgate::checks::copied_outputs

#include "estimate/shifts.hpp"
#include "judge/check.hpp"

// The labelled requests speak for the rest only if the models differ no more there.
namespace shadowgate::checks::unlabelled_requests {

constexpr const char* kTitle = "Disagreement without labels";
constexpr Flag kDiffers{"UNLABELLED_DIFFERS", Effect::review};
constexpr double kLeastRatio = 2;

struct Distance {
  const char* what;
  Column Answers::* output;
  bool is_share;
  double least_rise;
};

// Empty unless the models are clearly and much further apart on the unlabelled requests.
std::optional<Finding> judge(const Distance& distance, const Evidence& evidence, const Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  const Column& before = pairs.models[kProduction].*distance.output;
  const Column& after = pairs.models[kShadow].*distance.output;
  Shifts shifts(pairs, 2, {.largest_term = 2 * largest_in({before, after}) + 1, .weighs = false});
  const auto add = [&](Row row, Cell a, Cell b, Cell actual) {
    const double apart = distance.is_share ? static_cast<double>(a != b) : std::abs(a.number() - b.number());
    if (pairs.both_answered(row)) shifts.add(actual.is_missing() ? 1 : 0, row, 0, apart);
  };
  Column::scan(pairs.size(), add, before, after, pairs.actual);
  const std::vector<Shift> sums = std::move(shifts).finish();
  const Shift& labelled = sums[0];
  const Shift& unlabelled = sums[1];
  const double excess = unlabelled.rise() - labelled.rise();
  // As if both kinds of request were alike, but never less than the unlabelled ones' own noise.
  const double pooled = (labelled.squares + unlabelled.squares) / (labelled.mass * unlabelled.mass);
  const double noise = std::sqrt(std::max(pooled, unlabelled.squares / (unlabelled.mass * unlabelled.mass)));
  if (!(unlabelled.rise() >= kLeastRatio * labelled.rise() && excess >= distance.least_rise) ||
      !plan.shows_harm(excess / noise, labelled.rows, 2))
    return std::nullopt;
  const auto spell = [&](const Shift& shift) {
    return distance.is_share ? format_percent(shift.rise()) : format_number(shift.rise(), 3);
  };
  return Finding{
      .title = kTitle,
      .measure = Noted{spell(unlabelled) + " against " + spell(labelled)},
      .flag = kDiffers,
      .detail = std::string("The models' ") + distance.what + " " + spell(unlabelled) + " on the " +
                format_count(unlabelled.rows, "unlabelled request") + ", against " + spell(labelled) +
                " on the labelled ones, so those cannot speak for the rest.",
      .values = json_numbers({{"labelled", labelled.rise()}, {"unlabelled", unlabelled.rise()}}),
      .advice = {.text = "Find out what the shadow does on the unlabelled requests, and label a sample of them.",
                 .rows = pairs.has_marks() ? "unlabelled-disagreements" : ""}};
}

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (evidence.metric == nullptr || evidence.tally.labelled == 0 || evidence.tally.labelled == evidence.tally.paired)
    return;
  const bool is_regression = pairs.task == Task::regression;
  std::optional<Finding> found;
  if (pairs.has_marks())
    found = judge({"decisions differ at a rate of", &Answers::prediction, true, 0.01}, evidence, plan);
  if (!found && (is_regression || (pairs.models[kProduction].score && pairs.models[kShadow].score))) {
    const auto output = is_regression ? &Answers::prediction : &Answers::score;
    // A twentieth of the spread of production's outputs is too little to matter.
    const Quantiles outputs(pairs.models[kProduction].*output, pairs.count);
    const double least = (outputs.percentile(90) - outputs.percentile(10)) / 20;
    found = evidence.has_single_values
                ? judge({is_regression ? "predictions differ by a mean of" : "scores differ by a mean of", output,
                         false, least},
                        evidence, plan)
                : needs_single_values(kTitle);
  }
  plan.report(found.value_or(nothing_found(
      kTitle, "The models do not differ much more on the unlabelled requests than on the labelled ones.")));
}

Check define() {
  return {
      .name = "unlabelled_requests", .category = Category::data, .flags = {kDiffers}, .harm_share = 1, .plan = plan};
}

}  // namespace shadowgate::checks::unlabelled_requests

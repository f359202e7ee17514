#include "estimate/shifts.hpp"
#include "judge/check.hpp"

// Coverage allows a hundredth of the requests to fail, however few production fails.
namespace shadowgate::checks::failure_rate {

constexpr Flag kFailsMore{"FAILS_MORE", Effect::review};
// A smaller rise is not worth a review, however many requests show it.
constexpr double kLeastRatio = 1.25;
constexpr double kLeastRise = 0.001;

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (evidence.tally.failed[kShadow] == 0) return;
  Shifts shifts(pairs, 1, {.weighs = false});
  for_each_row(pairs.size(), [&](Row row) {
    if (pairs.is_paired(row))
      shifts.add(0, row, pairs.answered(kProduction, row) ? 0 : 1, pairs.answered(kShadow, row) ? 0 : 1);
  });
  const Shift failures = std::move(shifts).finish()[0];
  const PerModel<double> rates{failures.mean(kProduction), failures.mean(kShadow)};
  Finding finding{.title = "Failure rate",
                  .measure = Noted{format_percent(rates[kProduction]) + " → " + format_percent(rates[kShadow])},
                  .detail = "The shadow fails on " + format_percent(rates[kShadow]) + " of " +
                            format_count(failures.rows, "request") + ", and production on " +
                            format_percent(rates[kProduction]) + ".",
                  .values = json_numbers({{"production", rates[kProduction]}, {"shadow", rates[kShadow]}}),
                  .is_quiet = true};
  if (rates[kShadow] >= kLeastRatio * rates[kProduction] && failures.rise() >= kLeastRise &&
      plan.shows_harm(failures.z(), failures.rows)) {
    finding.raise(kFailsMore, " Chance does not explain that.",
                  {.text = "Find out why the shadow fails more often.", .rows = "lost"});
  }
  plan.report(finding);
}

Check define() {
  return {
      .name = "failure_rate", .category = Category::operations, .flags = {kFailsMore}, .harm_share = 1, .plan = plan};
}

}  // namespace shadowgate::checks::failure_rate

#include "estimate/shifts.hpp"
#include "judge/check.hpp"

// A model with a lower error can still be biased, and so change every total that is built on it.
namespace shadowgate::checks::mean_shift {

constexpr const char* kSetting = "comparison.max_mean_shift";
constexpr Flag kMoved{"MEAN_MOVED", Effect::review};

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (pairs.task != Task::regression) {
    evidence.policy.refuse_if_changed(kSetting, "it is for regression. Remove it, or set task");
    return;
  }
  const auto amount = [&](size_t model, Row row) { return pairs.models[model].prediction.number(row); };
  const Shifts::Rules rules{.largest_term = evidence.largest_amount};
  const Shift means = shift_of(pairs, rules, amount);
  if (means.mass == 0) return;
  // Amounts of either sign may have a mean near zero, so the move is a share of their mean size.
  const double size =
      shift_of(pairs, rules, [&](size_t model, Row row) { return std::abs(amount(model, row)); }).mean(kProduction);
  const double bias = shift_of(pairs, rules, [&](size_t model, Row row) {
                        return amount(model, row) - pairs.actual.number(row);
                      }).mean(kProduction);
  const std::string before = format_beside(means.mean(kProduction), means.mean(kShadow));
  const std::string after = format_beside(means.mean(kShadow), means.mean(kProduction));
  Finding finding{.title = "Mean prediction",
                  .measure = Noted{before + " → " + after},
                  .detail = "The mean prediction goes from " + before + " to " + after + " on " +
                            format_count(means.rows, "request") + ".",
                  .values = json_numbers({{"production", means.mean(kProduction)}, {"shadow", means.mean(kShadow)}})};
  const double limit = evidence.policy.number(kSetting);
  if (std::abs(means.rise()) >= limit * size && plan.shows_harm(std::abs(means.z()), means.rows, 2)) {
    const std::string move = " That is a clear move of " + format_percent(limit, 10) + " or more";
    if (std::abs(bias + means.rise()) < std::abs(bias)) {
      finding.detail += move + ", but it is towards the outcomes.";
    } else {
      finding.raise(
          kMoved, move + (std::isnan(bias) ? ", with no outcomes to bear it out." : ", and not towards the outcomes."),
          {"Check the shadow's unit and its bias, and what the new mean does to totals."});
    }
  }
  plan.report(finding);
}

Check define() {
  return {.name = "mean_shift",
          .category = Category::behaviour,
          .flags = {kMoved},
          .harm_share = 1,
          .settings = {{kSetting, "Max move of the mean",
                        "For regression: by what share the mean prediction may move, other than towards the outcomes.",
                        kPositive, 0.05}},
          .plan = plan};
}

}  // namespace shadowgate::checks::mean_shift

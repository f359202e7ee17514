#include "estimate/shifts.hpp"
#include "judge/check.hpp"
#include "metrics/row_loss.hpp"

// Neither a ranking nor its decisions show probabilities that are squashed or overconfident.
namespace shadowgate::checks::probability_quality {

constexpr const char* kTitle = "Log loss of the probabilities";
constexpr Flag kWorse{"PROBABILITIES_WORSE", Effect::review};
constexpr double kLeastRise = 0.02;  // as a share of production's

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (evidence.metric == nullptr || evidence.tally.labelled == 0 || !both_give_probabilities(pairs)) return;
  if (!evidence.has_single_values) {
    plan.report(needs_single_values(kTitle));
    return;
  }
  const Shift loss = shift_of(pairs, {.largest_term = -std::log(kLeastProbability)},
                              [&](size_t model, Row row) { return row_log_loss(pairs, model, row); });
  if (loss.mass == 0) return;
  const std::string before = format_beside(loss.mean(kProduction), loss.mean(kShadow));
  const std::string after = format_beside(loss.mean(kShadow), loss.mean(kProduction));
  Finding finding{.title = kTitle,
                  .measure = Noted{before + " → " + after},
                  .detail = "The log loss of the probabilities goes from " + before + " to " + after + " on " +
                            format_count(loss.rows, "request") + ".",
                  .values = json_numbers({{"production", loss.mean(kProduction)}, {"shadow", loss.mean(kShadow)}}),
                  .is_quiet = true};
  if (loss.rise() >= kLeastRise * loss.mean(kProduction) && plan.shows_harm(loss.z(), loss.rows)) {
    finding.raise(kWorse, " So they are clearly worse.",
                  {"Check the shadow's calibration, if anything reads its scores as probabilities."});
  }
  plan.report(finding);
}

Check define() {
  return {
      .name = "probability_quality", .category = Category::behaviour, .flags = {kWorse}, .harm_share = 1, .plan = plan};
}

}  // namespace shadowgate::checks::probability_quality

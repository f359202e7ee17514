#include <numeric>

#include "estimate/shifts.hpp"
#include "judge/check.hpp"
#include "metrics/row_loss.hpp"

// Beating production means nothing if neither model predicts anything, or if the shadow has seen the outcomes.
namespace shadowgate::checks::plausible_skill {

constexpr const char* kTitle = "The shadow's skill";
constexpr Flag kNoSkill{"NO_SKILL", Effect::review};
constexpr Flag kTooGood{"TOO_GOOD", Effect::review};
constexpr double kFewestRows = 100;

struct Skill {
  const char* loss_name;
  PerModel<double> losses;
  double baseline;  // the loss of chance, or of the best constant
  bool beats_baseline;
  double rows;
};

Finding judge(const Skill& skill) {
  const auto [before, after] = skill.losses;
  const std::string opening = std::string("The shadow's ") + skill.loss_name + " is " + format_number(after, 3);
  Finding finding =
      nothing_found(kTitle, "The shadow is better than chance, and not implausibly better than production.");
  if (!skill.beats_baseline) {
    finding.detail = opening + ", and chance or a constant gives " + format_number(skill.baseline, 3) + ".";
    finding.measure = Noted{"none shown"};
    finding.raise(
        kNoSkill, " So it is not shown to predict anything.",
        {"Check that the answers line up with their outcomes, and that a higher score means the positive class."});
  } else if (after <= before / 10 && after <= skill.baseline / 20 &&
             before / skill.baseline * skill.rows >= kFewestRows) {
    finding.detail = opening + ", against production's " + format_number(before, 3) + ".";
    finding.measure = Noted{"near perfect"};
    finding.raise(kTooGood, " A gain so large more often comes from a leak.",
                  {"Check that the shadow cannot see the outcome, and was not trained on these requests."});
  }
  return finding;
}

// A skill that few rows cannot prove is still taken as one if it is large.
bool is_skill(double size, double noise) { return size >= 0.2 || size > 3 * noise; }

// How the shadow's decisions fall against the outcomes or, without labels, against production's decisions.
struct Margins {
  Margins(const Evidence& evidence, bool uses_labels) {
    for (const ClassTally& tally : evidence.classes) {
      rows += outcomes.emplace_back(uses_labels ? tally.judged : tally.decided[kProduction]);
      decisions.push_back(uses_labels ? tally.labelled_answers[kShadow] : tally.decided[kShadow]);
      matches += uses_labels ? tally.right[kShadow] : tally.agreed;
    }
  }

  [[nodiscard]] bool vary() const { return rows > 0 && !std::ranges::contains(outcomes, rows); }
  // How often they would match if they were unrelated.
  [[nodiscard]] double chance() const {
    return std::inner_product(outcomes.begin(), outcomes.end(), decisions.begin(), 0.0) / rows / rows;
  }
  // Cohen's kappa, against its variance under independence (Fleiss, Cohen and Everitt 1969).
  [[nodiscard]] bool are_related() const {
    const double expected = chance();
    double variance = expected + (expected * expected);
    for (size_t index = 0; index < outcomes.size(); ++index)
      variance -= outcomes[index] * decisions[index] * (outcomes[index] + decisions[index]) / std::pow(rows, 3);
    const double kappa = ((matches / rows) - expected) / (1 - expected);
    return kappa > 1e-9 && is_skill(kappa, std::sqrt(std::max(0.0, variance) / rows) / (1 - expected));
  }

  std::vector<double> outcomes;
  std::vector<double> decisions;
  double rows = 0;
  double matches = 0;
};

void plan_scores(const Evidence& evidence, Plan& plan) {
  const Margins margins(evidence, true);
  const double positives = margins.outcomes[evidence.pairs.positive.value_or(0)];
  const double negatives = margins.rows - positives;
  if (positives == 0 || negatives == 0) return;
  // Mann and Whitney's, doubled as the skill is.
  const double noise = 2 * std::sqrt((margins.rows + 1) / (12 * positives * negatives));
  plan.judge([=, asked = plan.ask({.metric = &metric_named("roc_auc")})](const Estimates& estimates) {
    const auto [before, after] = estimates[asked].values;
    return judge({"share of wrongly ranked pairs",
                  {1 - before, 1 - after},
                  0.5,
                  is_skill((2 * after) - 1, noise),
                  2 * std::min(positives, negatives)});
  });
}

void plan_decisions(const Evidence& evidence, Plan& plan) {
  const Margins margins(evidence, true);
  if (!margins.vary()) return;
  double was_right = 0;
  for (const ClassTally& tally : evidence.classes) was_right += tally.right[kProduction];
  const double baseline = 1 - margins.chance();
  plan.report(judge({name_of_row_loss(evidence.pairs),
                     {1 - (was_right / margins.rows), 1 - (margins.matches / margins.rows)},
                     baseline,
                     margins.are_related(),
                     margins.rows * baseline}));
}

// Two models of one outcome agree more than chance does, unless one is inverted or its rows are out of step.
void plan_without_labels(const Evidence& evidence, Plan& plan) {
  const Margins margins(evidence, false);
  // Two good models of a rare class may share no alert among few.
  if (margins.rows * (1 - margins.chance()) < kFewestRows || !margins.vary() || margins.are_related()) return;
  plan.report({.title = kTitle,
               .measure = Noted{"none shown"},
               .flag = kNoSkill,
               .detail = "The models agree on " + format_percent(margins.matches / margins.rows) +
                         " of the requests, and unrelated ones would on " + format_percent(margins.chance()) + ".",
               .advice = {"Check that the shadow scores the same class, and that its answers have the right ids."}});
}

// It must beat the outcomes' median on absolute errors, or else their mean on squared ones.
void plan_amounts(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  const double largest = evidence.largest_amount;
  const auto against = [&](double constant, bool squares) {
    return shift_of(pairs, {.largest_term = squares ? largest * largest : largest}, [&](size_t model, Row row) {
      const double miss =
          (model == kShadow ? pairs.models[kShadow].prediction.number(row) : constant) - pairs.actual.number(row);
      return squares ? miss * miss : std::abs(miss);
    });
  };
  const auto mean_outcome = [&] {
    return shift_of(pairs, {.largest_term = largest}, [&](size_t, Row row) { return pairs.actual.number(row); })
        .mean(kShadow);
  };
  const Shift absolute = against(Quantiles(pairs.actual, pairs.count).percentile(50), false);
  if (!(absolute.mean(kProduction) > 0)) return;
  const auto beats = [](const Shift& loss) { return loss.mean(kShadow) < (1 - 1e-4) * loss.mean(kProduction); };
  const Shift own =
      shift_of(pairs, {.largest_term = largest}, [&](size_t model, Row row) { return row_loss(pairs, model, row); });
  plan.report(judge({name_of_row_loss(pairs),
                     {own.mean(kProduction), own.mean(kShadow)},
                     absolute.mean(kProduction),
                     beats(absolute) || beats(against(mean_outcome(), true)),
                     own.rows}));
}

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (pairs.task == Task::graded) return;
  if (evidence.metric == nullptr || evidence.tally.labelled < kFewestRows) {
    if (pairs.has_marks()) plan_without_labels(evidence, plan);
  } else if (pairs.task == Task::regression && !evidence.has_single_values) {
    plan.report(needs_single_values(kTitle));
  } else if (pairs.task == Task::regression) {
    plan_amounts(evidence, plan);
  } else if (pairs.models[kProduction].score && pairs.models[kShadow].score) {
    plan_scores(evidence, plan);
  } else if (pairs.has_marks()) {
    plan_decisions(evidence, plan);
  }
}

Check define() {
  return {.name = "plausible_skill", .category = Category::data, .flags = {kNoSkill, kTooGood}, .plan = plan};
}

}  // namespace shadowgate::checks::plausible_skill

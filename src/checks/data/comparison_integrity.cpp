#include <algorithm>

#include "judge/check.hpp"

namespace shadowgate::checks::comparison_integrity {

constexpr Flag kInverted{"SCORES_INVERTED", Effect::block};
constexpr Flag kDisjoint{"LABELS_DISJOINT", Effect::block};
constexpr Flag kIdentical{"IDENTICAL_LOGS", Effect::review};
constexpr Flag kOneClass{"ONE_CLASS", Effect::review};
constexpr Flag kConstant{"CONSTANT_DECISION", Effect::review};

// Which classes occur among the pairs: in each model's answers, and in the outcomes.
struct ClassesSeen {
  explicit ClassesSeen(const Pairs& pairs)
      : answers{Seen(pairs.classes.size()), Seen(pairs.classes.size())}, outcomes(pairs.classes.size()) {
    const auto note = [](Seen& seen, Cell cell) {
      if (cell.is_number()) seen[static_cast<size_t>(cell.number())] = 1;
    };
    for_each_row(pairs.is_classification() ? pairs.size() : 0, [&](Row row) {
      if (!pairs.is_paired(row)) return;
      note(outcomes, pairs.actual[row]);
      for (const size_t model : kModels) {
        if (pairs.answered(model, row)) note(answers[model], pairs.models[model].prediction[row]);
      }
    });
  }

  using Seen = std::vector<uint8_t>;
  PerModel<Seen> answers;
  Seen outcomes;
};

std::vector<std::string> names_in(const ClassesSeen::Seen& seen, const Pairs& pairs) {
  std::vector<std::string> names;
  for (size_t i = 0; i < seen.size(); ++i) {
    if (seen[i] != 0) names.push_back(pairs.class_name(i));
  }
  return names;
}

bool read_one_column(const Policy& policy) {
  const auto& [production, shadow] = policy.models;
  return production.threshold == shadow.threshold &&
         std::ranges::all_of(std::array{Role::prediction, Role::score, Role::grade}, [&](Role role) {
           return std::ranges::equal(production.columns[role].fields, shadow.columns[role].fields, {}, field_key,
                                     field_key) &&
                  production.columns[role].map == shadow.columns[role].map;
         });
}

bool are_identical(const Evidence& evidence) {
  if (evidence.policy.layout == Layout::wide) return read_one_column(evidence.policy);
  if (evidence.pairs.differ_unseen) return false;
  const auto& [a, b] = evidence.pairs.models;
  return a.states == b.states && a.prediction == b.prediction && a.score == b.score &&
         a.class_scores == b.class_scores && a.latency == b.latency && a.cost == b.cost;
}

Finding found(Flag flag, std::string detail, Advice advice = {}) {
  return {.title = "Logs are comparable",
          .measure = Noted{flag.name == kOk.name ? "yes" : "no"},
          .flag = flag,
          .detail = std::move(detail),
          .advice = std::move(advice)};
}

Finding judge_answers(const Evidence& evidence) {
  const ClassesSeen seen(evidence.pairs);
  const std::vector<std::string> before = names_in(seen.answers[kProduction], evidence.pairs);
  const std::vector<std::string> after = names_in(seen.answers[kShadow], evidence.pairs);
  const bool share_a_label = !std::ranges::equal(seen.answers[0], seen.answers[1], std::not_fn(std::bit_and()));
  if (!before.empty() && !after.empty() && !share_a_label) {
    return found(kDisjoint,
                 "The models share no label: production says " + list_of(before, 5) + " and the shadow " +
                     list_of(after, 5) + ".",
                 {"Map one model's labels onto the other's, under columns."});
  }
  if (are_identical(evidence)) {
    return found(kIdentical, "Both models' answers are the very same data.",
                 {"Check that the shadow's log is not a copy of production's."});
  }
  const std::vector<std::string> outcomes = names_in(seen.outcomes, evidence.pairs);
  if (outcomes.size() == 1 && evidence.metric != nullptr) {
    return found(
        kOneClass, "Every outcome is " + quote(outcomes[0]) + ", so errors on other classes cannot show.",
        {.text = "If the labels list only one class, set data.missing_label.", .setting = "data.missing_label"});
  }
  if (after.size() == 1) {
    return found(kConstant, "The shadow always decides " + quote(after[0]) + ".",
                 {"Check the shadow's threshold and its inputs."});
  }
  return found(kOk, "Nothing suggests a mix-up, such as inverted scores, different labels or a copied log.");
}

void plan(const Evidence& evidence, Plan& plan) {
  plan.if_none = judge_answers(evidence);
  const Metric& metric = metric_named("roc_auc");
  if (evidence.metric == nullptr || !why_unsupported(metric, evidence.pairs).empty()) return;
  plan.judge([asked = plan.ask({.metric = &metric})](const Estimates& estimates) -> std::optional<Finding> {
    const PerModel<double>& auc = estimates[asked].values;
    for (const size_t model : kModels) {
      if (!(auc[model] < 0.4 && auc[1 - model] >= 0.6)) continue;
      return found(kInverted,
                   owner(model) + " scores rank backwards (AUC " + format_number(auc[model], 3) + " against " +
                       format_number(auc[1 - model], 3) + ").",
                   {"Check that both models log the score of the same class."});
    }
    return std::nullopt;
  });
}

Check define() {
  return {.name = "comparison_integrity",
          .category = Category::data,
          .flags = {kInverted, kDisjoint, kIdentical, kOneClass, kConstant},
          .plan = plan};
}

}  // namespace shadowgate::checks::comparison_integrity

#include <algorithm>

#include "judge/check.hpp"
#include "judge/identical_logs.hpp"

namespace shadowgate::checks::comparison_integrity {

constexpr Flag kInverted{"SCORES_INVERTED", Effect::block};
constexpr Flag kDisjoint{"LABELS_DISJOINT", Effect::block};
constexpr Flag kIdentical{"IDENTICAL_LOGS", Effect::review};
constexpr Flag kOutcomeAsAnswer{"OUTCOME_AS_ANSWER", Effect::block};
constexpr Flag kUnknownLabels{"UNKNOWN_LABELS", Effect::block};
constexpr Flag kOneClass{"ONE_CLASS", Effect::review};
constexpr Flag kConstant{"CONSTANT_DECISION", Effect::review};

// Among a model's answers, or else among the outcomes.
std::vector<std::string> classes_seen(const Evidence& evidence, std::optional<size_t> model = std::nullopt) {
  std::vector<std::string> names;
  for (size_t index = 0; index < evidence.classes.size(); ++index) {
    const ClassTally& tally = evidence.classes[index];
    if ((model ? tally.answers[*model] : tally.outcomes) > 0) names.push_back(evidence.pairs.class_name(index));
  }
  return names;
}

Finding found(Flag flag, std::string detail, Advice advice = {}) {
  return {.title = "Logs are comparable",
          .measure = Noted{flag == kOk ? "yes" : "no"},
          .flag = flag,
          .detail = std::move(detail),
          .advice = std::move(advice),
          .is_quiet = flag == kOk};
}

// Risk scores from 1 to 10 that are read as classes are "right" only when they happen to be 1.
std::optional<Finding> find_unknown_labels(const Evidence& evidence) {
  const std::vector<std::string> outcomes = classes_seen(evidence);
  // With few labels for each class, many true classes have not been seen yet.
  if (outcomes.size() < 2 || evidence.tally.labelled < 10 * static_cast<double>(outcomes.size())) return std::nullopt;
  for (const size_t model : {kShadow, kProduction}) {
    double unknown = 0;
    for (const ClassTally& tally : evidence.classes) unknown += tally.outcomes == 0 ? tally.labelled_answers[model] : 0;
    if (unknown <= evidence.tally.labelled / 2) continue;
    return found(
        kUnknownLabels,
        format_percent(unknown / evidence.tally.labelled) + " of " + in_sentence(owner(model)) +
            " predictions are values that the outcome never takes: it is only " + list_of(outcomes, 5) +
            ". If they are scores, name them with --production-score and --shadow-score, and where each "
            "model decides with --production-threshold and --shadow-threshold.",
        {"Name scores in production.columns.score and shadow.columns.score, or map the labels under columns."});
  }
  return std::nullopt;
}

// These would also fool the criteria.
std::optional<Finding> find_mix_up(const Evidence& evidence) {
  for (const size_t model : kModels) {
    if (!answers_with_outcome(evidence.pairs.source.models[model])) continue;
    return found(kOutcomeAsAnswer,
                 owner(model) + " answers are read from the outcome's own field, so they are always right.",
                 {"Name the field that holds that model's own answers."});
  }
  if (are_identical(evidence)) {
    return found(kIdentical, "Both models' answers are the very same data.",
                 {"Check that the shadow's log, or its column, is not a copy of production's."});
  }
  return find_unknown_labels(evidence);
}

std::optional<Finding> find_odd_classes(const Evidence& evidence) {
  const std::vector<std::string> after = classes_seen(evidence, kShadow);
  const std::vector<std::string> outcomes = classes_seen(evidence);
  if (outcomes.size() == 1 && evidence.metric != nullptr) {
    return found(
        kOneClass, "Every outcome is " + quote(outcomes[0]) + ", so errors on other classes cannot show.",
        {.text = "If the labels list only one class, set data.missing_label.", .setting = "data.missing_label"});
  }
  if (after.size() != 1) return std::nullopt;
  return found(kConstant, "The shadow always decides " + quote(after[0]) + ".",
               {"Check the shadow's threshold and its inputs."});
}

Finding judge_answers(const Evidence& evidence) {
  const std::vector<std::string> before = classes_seen(evidence, kProduction);
  const std::vector<std::string> after = classes_seen(evidence, kShadow);
  const bool share_a_label = std::ranges::any_of(
      evidence.classes, [](const ClassTally& tally) { return tally.answers[0] * tally.answers[1] > 0; });
  const bool compares = evidence.policy.compares;
  if (compares && !before.empty() && !after.empty() && !share_a_label) {
    return found(kDisjoint,
                 "The models share no label: production says " + list_of(before, 5) + " and the shadow " +
                     list_of(after, 5) + ".",
                 {"Map one model's labels onto the other's, under columns."});
  }
  std::optional<Finding> finding = find_mix_up(evidence);
  if (!finding && compares) finding = find_odd_classes(evidence);
  // Without a comparison the query leaves out production's latencies, which would tell a copy.
  if (!finding && !compares && evidence.policy.is_counted && evidence.tally.agreed == evidence.tally.paired)
    return needs_single_values("Logs are comparable",
                               "The answers are all equal, but whether one log is a copy was not checked");
  return finding.value_or(
      found(kOk, "Nothing suggests a mix-up, such as inverted scores, different labels or a copied log."));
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
          .flags = {kInverted, kDisjoint, kIdentical, kOutcomeAsAnswer, kUnknownLabels, kOneClass, kConstant},
          .is_asked_for = always,
          .plan = plan};
}

}  // namespace shadowgate::checks::comparison_integrity

#include <algorithm>

#include "base/text.hpp"
#include "checks/check.hpp"

namespace shadowgate {
namespace {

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
  if (evidence.pairs.counted && evidence.pairs.counted->amounts_differ) return false;
  const auto& [a, b] = evidence.pairs.models;
  return a.states == b.states && a.prediction == b.prediction && a.score == b.score &&
         a.class_scores == b.class_scores && a.latency == b.latency && a.cost == b.cost;
}

Finding judge(const Evidence& evidence, const Estimate* auc) {
  Finding finding{.title = "Logs are comparable", .value = "no"};
  const auto found = [&](const char* flag, Effect effect, std::string detail) {
    finding.raise(flag, effect);
    finding.detail = std::move(detail);
    return finding;
  };
  for (const size_t model : kModels) {
    if (auc == nullptr || !(auc->values[model] < 0.4 && auc->values[1 - model] >= 0.6)) continue;
    return found("SCORES_INVERTED", Effect::block,
                 std::string(model == kShadow ? "The shadow's" : "Production's") + " scores rank backwards (AUC " +
                     format_number(auc->values[model], 3) + " against " + format_number(auc->values[1 - model], 3) +
                     "). It probably logs the other class's score.");
  }
  const ClassesSeen seen(evidence.pairs);
  const std::vector<std::string> before = names_in(seen.answers[kProduction], evidence.pairs);
  const std::vector<std::string> after = names_in(seen.answers[kShadow], evidence.pairs);
  const bool share_a_label = std::ranges::mismatch(seen.answers[0], seen.answers[1], [](uint8_t a, uint8_t b) {
                               return (a & b) == 0;
                             }).in1 != seen.answers[0].end();
  if (!before.empty() && !after.empty() && !share_a_label) {
    return found("LABELS_DISJOINT", Effect::block,
                 "The models share no label: production says " + list_of(before, 5) + " and the shadow " +
                     list_of(after, 5) + ". Map one onto the other under columns.");
  }
  if (are_identical(evidence)) {
    return found(
        "IDENTICAL_LOGS", Effect::review,
        "Both models' answers are the very same data. Check that the shadow's log is not a copy of production's.");
  }
  if (const auto outcomes = names_in(seen.outcomes, evidence.pairs);
      outcomes.size() == 1 && evidence.metric != nullptr) {
    return found(
        "ONE_CLASS", Effect::review,
        "Every outcome is " + quote(outcomes[0]) +
            ", so errors on other classes cannot show. If the labels list only one class, set data.missing_label.");
  }
  if (after.size() == 1) {
    return found("CONSTANT_DECISION", Effect::review,
                 "The shadow always decides " + quote(after[0]) + ". Check its threshold and its inputs.");
  }
  finding.value = "yes";
  finding.detail = "Nothing suggests a mix-up, such as inverted scores, different labels or a copied log.";
  return finding;
}

}  // namespace

Judge plan_integrity(const Evidence& evidence, Jobs& jobs) {
  const Metric& metric = metric_named("roc_auc");
  const bool has_auc = evidence.metric != nullptr && why_unsupported(metric, evidence.pairs).empty();
  const Estimate* auc = has_auc ? &jobs.ask({.metric = &metric}) : nullptr;
  return [&evidence, auc](Findings& findings) { findings.add(judge(evidence, auc)); };
}

}  // namespace shadowgate

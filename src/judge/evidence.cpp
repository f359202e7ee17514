#include "judge/evidence.hpp"

#include "estimate/shifts.hpp"

namespace shadowgate {
namespace {

const Metric* choose_metric(const Policy& policy, const Pairs& pairs) {
  if (!policy.compares || !policy.comparison.uses_labels()) return nullptr;
  const auto usual = [&] {
    if (pairs.task == Task::regression) return "rmse";
    if (pairs.task == Task::graded) return "mean_grade";
    return pairs.models[0].score && pairs.models[1].score ? "roc_auc" : "accuracy";
  };
  const Metric& metric = metric_named(policy.comparison.metric.value_or(usual()));
  require_support(metric, pairs, "comparison.metric");
  return &metric;
}

Latencies latencies_of(const Pairs& pairs, size_t model) {
  const Answers& answers = pairs.models[model];
  Latencies latencies{.all = {answers.latency, pairs.count}};
  if (answers.latency && std::ranges::contains(answers.states, State::failed)) {
    const auto if_answered = [&](Row row) { return pairs.answered(model, row) ? answers.latency[row] : Cell(); };
    latencies.answered.emplace(Column::generate(pairs.size(), if_answered), pairs.count);
  }
  return latencies;
}

double count_costs(const Pairs& pairs, size_t model) {
  const Column& costs = pairs.models[model].cost;
  double count = 0;
  for_each_row(costs.size(), [&](Row row) { count += costs[row].is_missing() ? 0 : pairs.count_of(row); });
  return count;
}

}  // namespace

Evidence::Evidence(const Policy& settings, const Source& source)
    : policy(settings),
      pairs(*source.answers),
      tally(count_pairs(pairs)),
      classes(policy.has_report ? count_classes(pairs) : std::vector<ClassTally>()),
      latencies{latencies_of(*source.latencies, kProduction), latencies_of(*source.latencies, kShadow)},
      costed{count_costs(*source.costs, kProduction), count_costs(*source.costs, kShadow)},
      metric(choose_metric(policy, pairs)),
      groupings(group_pairs(pairs)),
      has_single_values(source.has_single_values),
      largest_amount(pairs.is_classification()
                         ? 1
                         : 2 * largest_in({pairs.actual, pairs.models[0].prediction, pairs.models[1].prediction})) {}

void require_features(const Pairs& pairs, const std::string& setting) {
  if (pairs.features.empty())
    fail_setting(setting, "needs the models' inputs. Name them in columns.features (--feature), or remove it.");
}

void require_decisions(const Pairs& pairs, const std::string& setting) {
  if (pairs.task == Task::regression) return;
  const std::string reason = pairs.task == Task::graded ? "the answers are graded. Use the comparison in its place"
                                                        : why_unsupported(metric_named("accuracy"), pairs);
  if (!reason.empty()) fail_setting(setting, "cannot be checked, because " + reason + ".");
}

}  // namespace shadowgate

#include "counts/refusals.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "metrics/metric.hpp"

namespace shadowgate {
namespace {

// Each with its setting.
std::vector<std::pair<std::string, const Metric*>> named_metrics(const Policy& policy) {
  std::vector<std::pair<std::string, const Metric*>> named;
  if (policy.comparison.metric && policy.comparison.uses_labels())
    named.emplace_back("comparison.metric", &metric_named(*policy.comparison.metric));
  for (const Guardrail& guardrail : policy.comparison.guardrails)
    named.emplace_back("comparison.guardrails", &metric_named(guardrail.metric));
  for (const auto& [name, bound] : policy.limits.metrics)
    named.emplace_back("limits.metrics." + name, &metric_named(name));
  return named;
}

void refuse_rounded_role(const Columns& columns, Role role, const Policy& policy) {
  const Mapping& mapping = columns[role];
  if (mapping.map) fail_uncountable(mapping.setting, "a map of numbers", "Translate them in a view");
  if (mapping.fields.size() > 1)
    fail_uncountable(mapping.setting, "a score for each class", "Give the likeliest class as the prediction");
  for (const Columns* owner : {&policy.models[0].columns, &policy.models[1].columns, &policy.label_columns}) {
    for (const Role grouping : {Role::segments, Role::protected_fields, Role::weight}) {
      if (!mapping.fields.empty() && std::ranges::count((*owner)[grouping].fields, mapping.fields[0]) != 0) {
        fail_uncountable((*owner)[grouping].setting,
                         quote(mapping.fields[0]) + ", which is also the " + mapping.role + ",",
                         "Cut it into bands in a view");
      }
    }
  }
}

}  // namespace

bool asks_for_regression(const Policy& policy) {
  if (policy.task) return policy.task == Task::regression;
  return std::ranges::any_of(named_metrics(policy),
                             [](const auto& named) { return named.second->needs == Needs::numbers; });
}

void refuse_uncountable_values(const Policy& policy, bool is_regression) {
  for (const auto& [setting, metric] : named_metrics(policy)) {
    const bool reads_labels =
        metric->needs == Needs::marks || metric->needs == Needs::decisions || metric->needs == Needs::positive;
    if (reads_labels || metric->bound_rounding != nullptr) continue;
    fail_uncountable(setting, metric->name, is_regression ? "Use rmse or mae" : "Use roc_auc");
  }
  for (const ModelPolicy& model : policy.models) {
    for (const Role role : {Role::score, Role::grade, Role::latency, Role::cost})
      refuse_rounded_role(model.columns, role, policy);
    if (!is_regression) continue;
    for (const Role role : {Role::prediction, Role::actual}) refuse_rounded_role(model.columns, role, policy);
  }
  if (!is_regression) return;
  refuse_rounded_role(policy.label_columns, Role::actual, policy);
  for (const char* setting : {"criteria.min_accuracy_gain", "criteria.min_agreement_rate"}) {
    if (policy.changed.contains(setting)) fail_uncountable(setting, "equality between amounts", "Use the comparison");
  }
}

}  // namespace shadowgate

#include "counts/refusals.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "counts/bounds.hpp"

namespace shadowgate {
namespace {

[[noreturn]] void fail_uncountable(const std::string& setting, const std::string& what, const std::string& remedy) {
  fail_setting(setting, what + " cannot be kept in a table of counts. " + remedy + ".");
}

struct Loss {
  Role role;
  const char* what;
  const char* remedy;
};

void refuse_roles(const Columns& columns, const Policy& policy) {
  constexpr const char* kSample = "Remove it, or judge a sample of the raw logs";
  constexpr std::array kLosses{
      Loss{Role::cluster, "each request's cluster", "Judge the raw logs of a sample of the clusters"},
      Loss{Role::features, "each request's features", "Name the fields that matter in columns.segments"},
      Loss{Role::count, "a count for each row", "Give one row for each request"}};
  for (const auto& [role, what, remedy] : kLosses) {
    if (columns[role].is_named()) fail_uncountable(columns[role].setting, what, remedy);
  }
  const Mapping& time = columns[Role::time];
  if (time.is_named() && (policy.data.duplicates == Duplicates::error || time.map))
    fail_uncountable(time.setting, "each request's time, other than to choose among repeats,", kSample);
  if (columns[Role::id].fields.empty())
    fail_uncountable(columns[Role::id].setting, "the order of the rows", "Name the field that identifies a request");
  if (columns[Role::id].fields.size() != policy.label_columns[Role::id].fields.size())
    fail_setting(columns[Role::id].setting.empty() ? "columns.id" : columns[Role::id].setting,
                 "needs as many fields for each table.");
  for (const Mapping& mapping : columns.all()) {
    for (const std::string& field : mapping.fields) {
      const auto has = [&](const char* step) { return field.contains(step); };
      if (has("[*]") || has("[base64]") || has("[csv]"))
        fail_uncountable(mapping.setting, "the path " + quote(field), "Give it a column of its own in a view");
    }
  }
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

void refuse_uncountable_settings(const Policy& policy) {
  if (const auto use = policy.uses.find(Use::features); use != policy.uses.end() && !use->second.empty()) {
    fail_uncountable(use->second, "what it reads of the features",
                     "Check that on a sample of the raw logs, under a policy of its own");
  }
  for (const char* setting : {"data.decimal_mark", "data.encoding"})
    policy.refuse_if_changed(setting, "the engine that runs the query reads the logs. Remove it");
  policy.refuse_if_changed("columns.model",
                           "the query takes a table for each model. Make a view for each, and remove it");
  for (const Columns* columns : {&policy.models[0].columns, &policy.models[1].columns, &policy.label_columns})
    refuse_roles(*columns, policy);
  if (policy.data.duplicates == Duplicates::samples)
    fail_uncountable("data.duplicates", "each id's samples", "Average them in a view");
  const auto has_time = [](const ModelPolicy& model) { return model.columns[Role::time].is_named(); };
  if (policy.data.duplicates != Duplicates::error && std::ranges::none_of(policy.models, has_time) &&
      !policy.label_columns[Role::time].is_named()) {
    fail_uncountable("data.duplicates", "the order of the rows",
                     "Name a time to choose by in columns.time (--time-col)");
  }
}

bool asks_for_regression(const Policy& policy) {
  if (policy.task) return policy.task == Task::regression;
  return std::ranges::any_of(policy.named_metrics,
                             [](const NamedMetric& named) { return metric_named(named.name).needs == Needs::numbers; });
}

void refuse_uncountable_values(const Policy& policy, bool is_regression) {
  for (const auto& [name, setting] : policy.named_metrics) {
    const Metric* metric = &metric_named(name);
    const bool reads_labels =
        metric->needs == Needs::marks || metric->needs == Needs::decisions || metric->needs == Needs::positive;
    if (reads_labels || can_bound(*metric)) continue;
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

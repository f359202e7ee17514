#include "base/error.hpp"
#include "policy/policy.hpp"

namespace shadowgate {
namespace {

void refuse_idle_roles(const Policy& policy) {
  const char* reason =
      policy.compares ? kNoMetric : R"(nothing here uses it. Add "comparison": {} (or --compare), or remove it)";
  constexpr std::array kRoleUses{std::pair("segments", Use::segments), std::pair("features", Use::features),
                                 std::pair("protected", Use::protected_fields), std::pair("weight", Use::weights),
                                 std::pair("cluster", Use::intervals)};
  for (const auto& [role, use] : kRoleUses) {
    if (policy.uses.contains(use)) continue;
    for (const std::string section : {"columns.", "production.columns.", "shadow.columns.", "label_columns."})
      policy.refuse_if_changed(section + role, reason);
  }
}

void match_training_log(const Policy& policy) {
  if (policy.has_training_log == policy.uses.contains(Use::training_log)) return;
  if (!policy.has_training_log)
    fail_setting(policy.uses.at(Use::training_log),
                 "needs the training data. Give it as training_log (--training-log).");
  fail_setting(
      "training_log",
      "can have no effect without max_train_overlap or max_drift under limits.validation. Add one, or remove it.");
}

void refuse_idle_comparison(const Policy& policy) {
  const Comparison& comparison = policy.comparison;
  if (comparison.require_superior && comparison.on_uncertain == OnUncertain::block) {
    policy.refuse_if_changed("comparison.on_uncertain",
                             "require: superior blocks an undecided result already. Remove it");
  }
  if (comparison.sequential && comparison.on_uncertain == OnUncertain::point) {
    policy.refuse_if_changed("comparison.sequential", "on_uncertain: point ignores the interval. Remove one of them");
  }
  if (!policy.is_set("limits"))
    policy.refuse_if_changed("comparison.gate_champion", "there are no limits. Add some, or remove it");
  if (comparison.uses_labels()) return;
  for (const std::string key : {"margin", "require", "min_improvement", "on_uncertain", "min_segment_size"})
    policy.refuse_if_changed("comparison." + key, kNoMetric);
}

}  // namespace

void refuse_idle_settings(const Policy& policy) {
  if (!policy.has_labels) policy.refuse_if_changed("label_columns", "no labels were given. Add them, or remove it");
  if (policy.layout == Layout::two_logs) {
    policy.refuse_if_changed("columns.model", "each model has its own log. Remove it, or filter with data.where");
  }
  for (const std::string section : {"columns.", "production.columns.", "shadow.columns."}) {
    if (policy.data.duplicates == Duplicates::samples)
      policy.refuse_if_changed(section + "count",
                               "with data.duplicates: samples each id counts once. Remove one of them");
  }
  match_training_log(policy);
  refuse_idle_roles(policy);
  refuse_idle_comparison(policy);
}

}  // namespace shadowgate

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "policy/policy.hpp"

namespace shadowgate {
namespace {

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
      const auto has = [&](const char* step) { return field.find(step) != std::string::npos; };
      if (has("[*]") || has("[base64]") || has("[csv]"))
        fail_uncountable(mapping.setting, "the path " + quote(field), "Give it a column of its own in a view");
    }
  }
}

}  // namespace

void fail_uncountable(const std::string& setting, const std::string& what, const std::string& remedy) {
  fail_setting(setting, what + " cannot be kept in a table of counts. " + remedy + ".");
}

void refuse_uncountable_settings(const Policy& policy) {
  constexpr const char* kApart = "Check that on a sample of the raw logs, under a policy of its own";
  if (policy.limits.reads_features()) {
    fail_uncountable(policy.limits.pii ? "limits.compliance.pii" : "limits.validation", "what it reads of the features",
                     kApart);
  }
  for (const char* setting : {"data.decimal_mark", "data.encoding"})
    policy.refuse_if_changed(setting, "the engine that runs the query reads the logs. Remove it");
  policy.refuse_if_changed("columns.model",
                           "the query takes a table for each model. Make a view for each, and remove it");
  for (const Columns* columns : {&policy.models[0].columns, &policy.models[1].columns, &policy.label_columns})
    refuse_roles(*columns, policy);
  const auto has_time = [](const ModelPolicy& model) { return model.columns[Role::time].is_named(); };
  if (policy.data.duplicates != Duplicates::error && std::ranges::none_of(policy.models, has_time) &&
      !policy.label_columns[Role::time].is_named()) {
    fail_uncountable("data.duplicates", "the order of the rows",
                     "Name a time to choose by in columns.time (--time-col)");
  }
}

}  // namespace shadowgate

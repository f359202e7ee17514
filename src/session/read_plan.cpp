#include "session/read_plan.hpp"

namespace shadowgate {
namespace {

void want_roles(ReadPlan& plan, const Policy& policy, const Columns& columns, size_t model) {
  for (const Mapping& mapping : columns.all()) {
    const auto is = [&](Role role) { return &mapping == &columns[role]; };
    // Production's latencies also tell a copied log from a model that gives the same answers.
    const bool tells_copies = is(Role::latency) && policy.has_report;
    if (!tells_copies && !policy.reads(static_cast<Role>(&mapping - columns.all().data()), model)) continue;
    ReadPlan::Kind kind = is(Role::id) ? ReadPlan::Kind::id : ReadPlan::Kind::value;
    if (is(Role::score) && mapping.fields.size() == 1) kind = ReadPlan::Kind::scores;
    for (const std::string& field : mapping.fields) plan.fields.push_back({.path = field, .kind = kind});
  }
}

// Its rows are known by their features or, if none are named, by their ids.
ReadPlan plan_training(const Policy& policy) {
  ReadPlan plan;
  for (const Columns* columns :
       {&policy.models[kProduction].columns, &policy.models[kShadow].columns, &policy.label_columns}) {
    for (const std::string& field : (*columns)[Role::features].fields) plan.fields.push_back({.path = field});
  }
  if (!plan.fields.empty()) return plan;
  for (const std::string& field : policy.models[kShadow].columns[Role::id].fields)
    plan.fields.push_back({.path = field, .kind = ReadPlan::Kind::id});
  return plan;
}

}  // namespace

ReadPlan plan_reading(const Policy& policy, const std::string& key) {
  ReadPlan plan;
  if (key == "training_log") return plan_training(policy);
  if (key == "labels") want_roles(plan, policy, policy.label_columns, kShadow);
  for (const size_t model : kModels) {
    if (key != "log" && !key.starts_with(kModelKeys.at(model))) continue;
    const Columns& columns = policy.models[model].columns;
    want_roles(plan, policy, columns, model);
    if (policy.layout != Layout::wide && columns[Role::id].setting.empty())
      plan.default_id = columns[Role::id].fields.front();
  }
  for (const auto& [field, condition] : policy.data.where.items()) plan.fields.push_back({.path = field});
  return plan;
}

}  // namespace shadowgate

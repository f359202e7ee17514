#include "counts/recipe.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "counts/refusals.hpp"
#include "metrics/metric.hpp"
#include "pair/selection.hpp"

namespace shadowgate {
namespace {

constexpr const char* kFormat = "v1";

// A value of the policy as a log's would be read: a number, a text, or null for missing.
Json as_label(const Json& value, Values& values) {
  const Cell cell = values.literal(value);
  if (cell.is_text()) return values.vocabulary().spell(cell);
  return json_number(cell.number());
}

Json describe_filters(const Policy& policy) {
  Values values(policy.data);
  Json filters = Json::array();
  for (const auto& [field, condition] : policy.data.where.items()) {
    Json filter = {{"field", field}};
    if (condition.is_object()) {
      const Range range = read_range(condition, "data.where." + field);
      filter["range"] = {{"low", json_number(range.low)}, {"high", json_number(range.high)}, {"isTime", range.is_time}};
    } else {
      for (const Json& value : condition.is_array() ? condition : Json::array({condition}))
        filter["allowed"].push_back(as_label(value, values));
    }
    filters.push_back(filter);
  }
  return filters;
}

Json describe_error_map(const Mapping& mapping, const Policy& policy) {
  Values values(policy.data);
  const auto is_failure = [&](const Json& value) {
    const double meaning = failure_in(values.literal(value), values.vocabulary());
    if (meaning != 0 && meaning != 1) fail_setting(mapping.setting, "must map each value to true or false.");
    return meaning == 1;
  };
  Json described = {{"entries", Json::array()}, {"rest", mapping.rest ? Json(is_failure(*mapping.rest)) : Json()}};
  const Json entries = mapping.map.value_or(Json::object());
  for (const auto& [from, to] : entries.items())
    described["entries"].push_back({{"value", as_label(from, values)}, {"fails", is_failure(to)}});
  return described;
}

// Without a comparison, format v1 has the move that was then the default.
double dislocation_move(const Policy& policy) {
  return policy.compares ? policy.number("comparison.dislocation.move") : 0.25;
}

Json field_or_null(const Mapping& mapping, bool is_read = true) {
  return mapping.fields.empty() || !is_read ? Json() : Json(mapping.fields.front());
}

}  // namespace

Recipe::Recipe(const Policy& policy) : policy_(&policy), is_regression_(asks_for_regression(policy)) {
  list_shared_fields();
  refuse_uncountable_values(policy, is_regression_);
  Values values(policy.data);
  constexpr std::array kDuplicates{"error", "first", "last"};
  constexpr std::array kCases{"error", "ignore", "keep"};
  essentials_ = {{"duplicates", kDuplicates.at(static_cast<size_t>(policy.data.duplicates))},
                 {"labelCase", kCases.at(static_cast<size_t>(policy.data.label_case))},
                 {"filters", describe_filters(policy)},
                 {"regression", nullptr},
                 {"shared", Json::array()}};
  if (is_regression_) {
    essentials_["regression"] = {{"move", dislocation_move(policy)},
                                 {"missingLabel", as_label(policy.data.missing_label.value_or(Json()), values)}};
  }
  for (const SharedField& shared : shared_fields_) essentials_["shared"].push_back(shared.column);
  for (size_t source = 0; source < kSources.size(); ++source)
    essentials_[kSources.at(source)] = describe_source(source);
}

const Columns& Recipe::columns_of(size_t source) const {
  return source == kLabels ? policy_->label_columns : policy_->models.at(source).columns;
}

void Recipe::list_shared_fields() {
  shared_fields_ = {{.column = "actual"}, {.column = "weight"}};
  std::vector<std::string> groups;
  for (size_t source = 0; source < kSources.size(); ++source) {
    const Columns& columns = columns_of(source);
    for (const std::string& field : columns[Role::actual].fields) shared_fields_[0].fields.at(source) = field;
    for (const std::string& field : columns[Role::weight].fields) shared_fields_[1].fields.at(source) = field;
    for (const Role role : {Role::segments, Role::protected_fields}) {
      for (const std::string& field : columns[role].fields) {
        const auto index = static_cast<size_t>(std::ranges::find(groups, field) - groups.begin());
        if (index == groups.size()) {
          groups.push_back(field);
          shared_fields_.push_back({.column = "group_" + std::to_string(groups.size())});
        }
        shared_fields_[2 + index].fields.at(source) = field;
      }
    }
  }
}

Json Recipe::describe_source(size_t source) const {
  const Policy& policy = *policy_;
  const Columns& columns = columns_of(source);
  Json described = {{"id", columns[Role::id].fields}, {"time", field_or_null(columns[Role::time])}};
  Json& shared = described["shared"] = Json::object();
  for (const SharedField& field : shared_fields_) {
    if (!field.fields.at(source).empty()) shared[field.column] = field.fields.at(source);
  }
  described["mapsActual"] = columns[Role::actual].map.has_value();
  if (source == kLabels) return described;

  const std::optional<double> threshold = policy.models.at(source).threshold;
  const Mapping& score = columns[Role::score];
  const Mapping& error = columns[Role::error];
  described["answer"] = {{"prediction", field_or_null(columns[Role::prediction])},
                         {"mapsPrediction", columns[Role::prediction].map.has_value()},
                         {"score", field_or_null(score, !is_regression_)},
                         {"needsScore", score_use(policy) != ScoreUse::none || threshold || score.is_named()},
                         {"threshold", threshold.value_or(kDefaultThreshold)},
                         {"grade", field_or_null(columns[Role::grade], !is_regression_)},
                         {"latency", field_or_null(columns[Role::latency], policy.reads(Role::latency, source))},
                         {"cost", field_or_null(columns[Role::cost], policy.reads(Role::cost, source))},
                         {"error", field_or_null(error)},
                         {"errorMap", error.map ? describe_error_map(error, policy) : Json()}};
  return described;
}

std::string Recipe::marker() const {
  return std::string(kFormat) + " " + std::to_string(hash_text(to_text(essentials_))) +
         (policy_->layout == Layout::wide ? kWideMark : "");
}

// The rest only makes the bounds tighter, or shows in the table's own list of fields.
Json Recipe::to_json() const {
  const Policy& policy = *policy_;
  const auto names = [&](Role role) { return policy.models[kShadow].columns[role].is_named(); };
  const auto has_protected = [](const ModelPolicy& model) { return model.columns[Role::protected_fields].is_named(); };
  Json recipe = essentials_;
  recipe["marker"] = marker();
  recipe["isGraded"] =
      policy.task ? policy.task == Task::graded : names(Role::grade) && !names(Role::prediction) && !names(Role::score);
  recipe["latencyLimit"] = json_number(policy.number("criteria.max_latency_p95"));
  recipe["comparesMeans"] =
      std::ranges::any_of(policy.models, has_protected) || policy.label_columns[Role::protected_fields].is_named();
  return recipe;
}

}  // namespace shadowgate

#include "policy/policy.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "policy/schema.hpp"

namespace shadowgate {
namespace {

template <class T>
std::optional<T> optional_at(const Json& object, const char* key) {
  return object.contains(key) ? std::optional<T>(std::in_place, object.at(key).get<T>()) : std::nullopt;
}

// The enumerator at the place of the chosen name.
template <class Enum>
Enum choice(const Json& value, const Json& schema) {
  const Json& names = schema.at("enum");
  // NOLINTNEXTLINE(modernize-use-ranges): JSON iterators are not range iterators.
  return static_cast<Enum>(std::find(names.begin(), names.end(), value) - names.begin());
}

void note_changes(const Json& given, const Json& defaults, const std::string& path, std::set<std::string>& changed) {
  for (const auto& [key, value] : given.items()) {
    const Json usual = defaults.is_object() ? defaults.value(key, Json()) : Json();
    if (value == usual || value.empty()) continue;
    changed.insert(path + key);
    if (value.is_object()) note_changes(value, usual, path + key + ".", changed);
  }
}

Layout find_layout(const RequestShape& shape, const Json& settings) {
  const auto has = [&](const char* key) { return std::ranges::count(shape.logs, key) != 0; };
  if (has("log") && (has("production_log") || has("shadow_log"))) {
    fail_setting("log", "give either one log, or production_log and shadow_log, and not both.");
  }
  if (has("log")) {
    return settings.value("columns", Json::object()).value("model", Json()).is_null() ? Layout::wide : Layout::long_log;
  }
  for (const char* key : {"production_log", "shadow_log"}) {
    if (!has(key))
      fail_setting(key, "is missing. Give production_log and shadow_log, or one log that holds both models.");
  }
  return Layout::two_logs;
}

DataPolicy parse_data(const Json& data, const Json& schema) {
  const Json& settings = schema.at("properties");
  DataPolicy parsed{.where = data.value("where", Json::object()),
                    .missing_label = optional_at<Json>(data, "missing_label"),
                    .min_coverage = data.at("min_coverage"),
                    .min_labelled = data.at("min_labelled"),
                    .duplicates = choice<Duplicates>(data.at("duplicates"), settings.at("duplicates")),
                    .label_case = choice<LabelCase>(data.at("label_case"), settings.at("label_case")),
                    .encoding = data.at("encoding")};
  if (data.contains("decimal_mark")) parsed.decimal_mark = data.at("decimal_mark") == "comma" ? ',' : '.';
  return parsed;
}

Comparison parse_comparison(const Json& given, const Json& schema) {
  Comparison parsed{
      .metric = optional_at<std::string>(given, "metric"),
      .margin = optional_at<double>(given, "margin"),
      .require_superior = given.at("require") == "superior",
      .min_improvement = given.at("min_improvement"),
      .on_uncertain = choice<OnUncertain>(given.at("on_uncertain"), schema.at("properties").at("on_uncertain")),
      .confidence = given.at("confidence"),
      .resamples = given.at("resamples"),
      .seed = given.at("seed"),
      .min_segment_size = given.at("min_segment_size"),
      .max_fairness_widening = given.at("max_fairness_widening"),
      .max_break_rate = given.at("max_break_rate"),
      .max_latency_ratio = given.at("max_latency_ratio"),
      .max_cost_ratio = given.at("max_cost_ratio"),
      .dislocation_move = given.at("dislocation").at("move"),
      .max_dislocation_share = given.at("dislocation").at("max_share"),
      .gate_champion = given.at("gate_champion"),
      .sequential = given.at("sequential")};
  const Json guardrails = given.value("guardrails", Json::array());
  for (const auto& [key, value] : guardrails.items()) {
    const Guardrail guardrail =
        value.is_string() ? Guardrail{.metric = value} : Guardrail{.metric = key, .margin = value};
    if (std::ranges::count(parsed.guardrails, guardrail.metric, &Guardrail::metric) != 0) {
      fail_setting("comparison.guardrails", quote(guardrail.metric) + " is listed twice. Keep one.");
    }
    parsed.guardrails.push_back(guardrail);
  }
  return parsed;
}

Limits parse_limits(const Json& given) {
  const auto bounds_in = [&](const char* section) {
    Limits::Bounds bounds;
    const Json values = given.value(section, Json::object());
    for (const auto& [key, bound] : values.items()) bounds.emplace_back(key, bound);
    return bounds;
  };
  const Json validation = given.value("validation", Json::object());
  const Json compliance = given.value("compliance", Json::object());
  return {.metrics = bounds_in("metrics"),
          .max_cost = optional_at<double>(given, "max_cost"),
          .max_error_rate = optional_at<double>(given, "max_error_rate"),
          .fairness = bounds_in("fairness"),
          .max_feature_power = optional_at<double>(validation, "max_feature_power"),
          .max_train_overlap = optional_at<double>(validation, "max_train_overlap"),
          .max_drift = optional_at<double>(validation, "max_drift"),
          .required_fields = compliance.value("required_fields", Json::array()),
          .pii = compliance.value("pii", false)};
}

// In a wide log, a model's name is its column unless the policy gives it one.
void name_wide_column(ModelPolicy& model, const std::string& key) {
  const auto is_mapped = [&](Role role) { return !model.columns[role].fields.empty(); };
  if (std::ranges::any_of(std::array{Role::prediction, Role::score, Role::grade}, is_mapped)) return;
  if (!model.name) {
    fail_setting(key, "with one log, say which column holds each model's answers (" + key + ".name, or --" + key +
                          " NAME). If each row belongs to one model, also name the field that says which "
                          "(columns.model, or --model-col).");
  }
  Mapping& output = model.columns[model.threshold ? Role::score : Role::prediction];
  output.fields = {model.name->is_string() ? model.name->get<std::string>() : to_text(*model.name)};
  output.setting = key + ".name";
  output.is_shared = false;
}

void parse_columns(Policy& policy, const Json& settings, const Json& schema) {
  Columns shared(schema.at("$defs").at("columns"));
  if (policy.layout == Layout::wide) {
    for (const Role role : kAnswerRoles) shared[role].fields.clear();
  }
  shared.apply(settings.value("columns", Json::object()), "columns", true);

  for (const size_t index : kModels) {
    const std::string key = kModelKeys.at(index);
    const Json given = settings.value(key, Json::object());
    ModelPolicy& model = policy.models.at(index);
    model = {.name = optional_at<Json>(given, "name"),
             .threshold = optional_at<double>(given, "threshold"),
             .columns = shared};
    model.columns.apply(given.value("columns", Json::object()), key + ".columns", false);
    if (policy.layout == Layout::wide) name_wide_column(model, key);
    if (policy.layout == Layout::long_log && !model.name) {
      fail_setting(key + ".name", "is needed to find this model's rows in the log. Set it, or use --" + key + " NAME.");
    }
    policy.refuse_if_changed(key + ".columns.model",
                             "one field names the model of every row. Move it to columns.model");
  }

  policy.label_columns = shared;
  policy.label_columns.apply(settings.value("label_columns", Json::object()), "label_columns", false);
  for (const Role role :
       {Role::prediction, Role::score, Role::grade, Role::latency, Role::cost, Role::error, Role::count, Role::model}) {
    policy.refuse_if_changed("label_columns." + policy.label_columns[role].role,
                             "labels hold only outcomes and attributes. Move it to columns");
    policy.label_columns[role].fields.clear();
  }
}

}  // namespace

const std::vector<std::string>& log_keys() {
  static const std::vector<std::string> kKeys{"production_log", "shadow_log", "log", "labels", "training_log"};
  return kKeys;
}

void Policy::refuse_if_changed(const std::string& setting, const std::string& reason) const {
  if (changed.contains(setting)) fail_setting(setting, "can have no effect, because " + reason + ".");
}

bool Policy::reads(Role role, size_t model) const {
  const bool is_only_compared =
      (role == Role::cost && !limits.max_cost) || (role == Role::latency && model == kProduction);
  return compares || !is_only_compared || models[model].columns[role].is_named();
}

Policy parse_policy(const Json& settings, const RequestShape& shape, const Json& schema) {
  validate(settings, schema);
  const Json& sections = schema.at("properties");
  const Json& comparison_schema = sections.at("comparison").at("anyOf").at(1);

  Policy policy{.layout = find_layout(shape, settings), .has_labels = std::ranges::count(shape.logs, "labels") != 0};
  policy.is_plain = shape.may_be_plain && policy.layout == Layout::two_logs && shape.logs.size() == 2 &&
                    settings.contains("criteria") &&
                    settings.size() == 1 + settings.count("report") + settings.count("$schema");
  policy.needs_clean_data = policy.is_plain && !settings.contains("report");
  policy.has_report = !policy.needs_clean_data || shape.wants_report;

  const Json criteria = settings.value("criteria", Json::object());
  policy.criteria = {.min_accuracy_gain = optional_at<double>(criteria, "min_accuracy_gain"),
                     .max_latency_p95 = optional_at<double>(criteria, "max_latency_p95"),
                     .min_agreement_rate = optional_at<double>(criteria, "min_agreement_rate")};

  const bool criteria_decide = policy.is_plain || policy.criteria.min_accuracy_gain;
  const Json comparison = settings.value("comparison", criteria_decide ? Json(false) : Json::object());
  policy.compares = comparison.is_object();
  policy.limits = parse_limits(settings.value("limits", Json::object()));
  policy.model_card = settings.value("model_card", Json::object());
  policy.has_training_log = std::ranges::count(shape.logs, "training_log") != 0;
  if (settings.contains("limits") && !policy.limits.any())
    fail_setting("limits", "would check nothing. Set a limit, or remove it.");
  if (!policy.compares && criteria.empty() && !policy.limits.any()) {
    fail_setting("comparison", "is false and there are no criteria or limits, so nothing would be checked. Add some.");
  }

  Json explicit_settings = settings;
  explicit_settings.erase("$schema");
  explicit_settings.erase("report");
  const Json comparison_settings = with_defaults(policy.compares ? comparison : Json::object(), comparison_schema);
  explicit_settings["comparison"] = policy.compares ? comparison_settings : Json(false);
  if (policy.is_plain) explicit_settings["columns"] = {{"score", nullptr}, {"grade", nullptr}, {"cost", nullptr}};
  policy.applied = with_defaults(explicit_settings, schema);

  Json defaults = with_defaults(Json::object(), schema);
  defaults["comparison"] = with_defaults(Json::object(), comparison_schema);
  note_changes(settings, defaults, "", policy.changed);

  parse_columns(policy, policy.applied, schema);
  if (settings.contains("task")) policy.task = choice<Task>(settings.at("task"), sections.at("task"));
  policy.positive_label = optional_at<Json>(settings, "positive_label");
  policy.classes = settings.value("classes", Json::array());
  policy.data = parse_data(policy.applied.at("data"), sections.at("data"));
  policy.comparison = parse_comparison(comparison_settings, comparison_schema);
  const Json effects = settings.value("effects", Json::object());
  for (const auto& [flag, effect] : effects.items()) {
    policy.effects.emplace_back(flag, choice<Effect>(effect, sections.at("effects").at("additionalProperties")));
  }
  policy.is_counted = shape.is_counted;
  if (policy.is_counted) refuse_uncountable_settings(policy);
  refuse_idle_settings(policy);
  return policy;
}

}  // namespace shadowgate

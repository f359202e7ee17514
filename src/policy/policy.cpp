#include "policy/policy.hpp"

#include <algorithm>
#include <ranges>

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
                    .duplicates = choice<Duplicates>(data.at("duplicates"), settings.at("duplicates")),
                    .label_case = choice<LabelCase>(data.at("label_case"), settings.at("label_case")),
                    .encoding = data.at("encoding")};
  if (data.contains("decimal_mark")) parsed.decimal_mark = data.at("decimal_mark") == "comma" ? ',' : '.';
  return parsed;
}

Comparison parse_comparison(const Json& given, const Json& schema) {
  return {.metric = optional_at<std::string>(given, "metric"),
          .margin = Margin::from(given.value("margin", Json()), "comparison.margin"),
          .require_superior = given.at("require") == "superior",
          .min_improvement = given.at("min_improvement"),
          .on_uncertain = choice<OnUncertain>(given.at("on_uncertain"), schema.at("properties").at("on_uncertain")),
          .confidence = given.at("confidence"),
          .resamples = given.at("resamples"),
          .seed = given.at("seed"),
          .min_segment_size = given.at("min_segment_size"),
          .gate_champion = given.at("gate_champion"),
          .sequential = given.at("sequential")};
}

bool holds_a_value(const Json& setting) {
  if (!setting.is_structured()) return !setting.is_null() && setting != false;
  // NOLINTNEXTLINE(modernize-use-ranges): JSON iterators are not range iterators.
  return std::any_of(setting.begin(), setting.end(), holds_a_value);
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

Margin Margin::from(const Json& given, const std::string& setting) {
  if (!given.is_string()) return given.is_null() ? Margin() : Margin{.size = given, .is_share = false};
  const std::string_view text = trim(given.get_ref<const std::string&>());
  const Json percent = Json::parse(text.ends_with('%') ? text.substr(0, text.size() - 1) : "", nullptr, false);
  if (!percent.is_number() || percent < 0)
    fail_setting(setting, "must be a number such as 0.005, or a percentage such as \"2%\", not " + quote(text) + ".");
  return {.size = percent.get<double>() / 100};
}

const std::vector<std::string>& log_keys() {
  static const std::vector<std::string> kKeys{"production_log", "shadow_log", "log", "labels", "training_log"};
  return kKeys;
}

void Policy::refuse_if_changed(const std::string& setting, const std::string& reason) const {
  if (changed.contains(setting)) fail_setting(setting, "can have no effect, because " + reason + ".");
}

const Json& Policy::at(std::string_view path) const {
  static const Json kNone;
  const Json* setting = &applied;
  for (const auto key : std::views::split(path, '.')) {
    const auto found = setting->find(std::string_view(key));
    if (found == setting->end()) return kNone;
    setting = &*found;
  }
  return *setting;
}

double Policy::number(std::string_view path) const { return at(path).is_number() ? at(path).get<double>() : NAN; }

bool Policy::is_set(std::string_view path) const { return holds_a_value(at(path)); }

bool Policy::reads(Role role, size_t model) const {
  const bool is_unused = (role == Role::cost && !uses.contains(Use::costs)) ||
                         (role == Role::latency && model == kProduction && !uses.contains(Use::latencies));
  return !is_unused || models[model].columns[role].is_named();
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

  const bool criteria_decide = policy.is_plain || settings.value("criteria", Json()).contains("min_accuracy_gain");
  const Json comparison = settings.value("comparison", criteria_decide ? Json(false) : Json::object());
  policy.compares = comparison.is_object();
  policy.has_training_log = std::ranges::contains(shape.logs, "training_log");

  Json explicit_settings = settings;
  explicit_settings.erase("$schema");
  explicit_settings.erase("report");
  const Json comparison_settings = with_defaults(policy.compares ? comparison : Json::object(), comparison_schema);
  explicit_settings["comparison"] = policy.compares ? comparison_settings : Json(false);
  if (policy.is_plain) {
    explicit_settings["columns"] = {{"score", nullptr}, {"grade", nullptr}, {"cost", nullptr}};
    explicit_settings["effects"] = {{"IDENTICAL_LOGS", "none"}, {"UNKNOWN_LABELS", "none"}};
  }
  policy.applied = with_defaults(explicit_settings, schema);
  if (settings.contains("limits") && !policy.is_set("limits"))
    fail_setting("limits", "would check nothing. Set a limit, or remove it.");
  if (!policy.compares && !policy.is_set("criteria") && !policy.is_set("limits")) {
    fail_setting("comparison", "is false and there are no criteria or limits, so nothing would be checked. Add some.");
  }

  Json defaults = with_defaults(Json::object(), schema);
  defaults["comparison"] = with_defaults(Json::object(), comparison_schema);
  note_changes(settings, defaults, "", policy.changed);

  parse_columns(policy, policy.applied, schema);
  if (settings.contains("task")) policy.task = choice<Task>(settings.at("task"), sections.at("task"));
  policy.positive_label = optional_at<Json>(settings, "positive_label");
  policy.classes = settings.value("classes", Json::array());
  policy.data = parse_data(policy.applied.at("data"), sections.at("data"));
  policy.comparison = parse_comparison(comparison_settings, comparison_schema);
  if (policy.comparison.metric && policy.comparison.uses_labels())
    policy.named_metrics.push_back({.name = *policy.comparison.metric, .setting = "comparison.metric"});
  for (const auto& [flag, effect] : policy.at("effects").items()) {
    policy.effects.emplace(flag, choice<Effect>(effect, sections.at("effects").at("additionalProperties")));
  }
  policy.is_counted = shape.is_counted;
  return policy;
}

}  // namespace shadowgate

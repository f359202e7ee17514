#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/json.hpp"
#include "policy/columns.hpp"

namespace shadowgate {

// Indices into everything that exists once for each model.
inline constexpr size_t kProduction = 0;
inline constexpr size_t kShadow = 1;
inline constexpr std::array kModels{kProduction, kShadow};
inline constexpr std::array kModelKeys{"production", "shadow"};

template <class T>
using PerModel = std::array<T, 2>;

// The keys of a request that hold rows.
const std::vector<std::string>& log_keys();

enum class Layout : uint8_t { two_logs, wide, long_log };

// Each of these is in the order of the schema's choices.
enum class Task : uint8_t { binary, multiclass, regression, graded };
enum class Duplicates : uint8_t { error, first, last, samples };
enum class LabelCase : uint8_t { error, ignore, keep };
enum class OnUncertain : uint8_t { review, block, point };
enum class Effect : uint8_t { none, review, block };

inline constexpr std::array kTaskNames{"binary", "multiclass", "regression", "graded"};
inline constexpr std::array kEffectNames{"none", "review", "block"};

inline constexpr double kDefaultThreshold = 0.5;

struct ModelPolicy {
  std::optional<Json> name;
  std::optional<double> threshold;
  Columns columns;
};

struct DataPolicy {
  Json where = Json::object();
  std::optional<Json> missing_label;
  Duplicates duplicates = Duplicates::error;
  LabelCase label_case = LabelCase::error;
  std::optional<char> decimal_mark;
  std::string encoding;
};

// How much worse the shadow may be: an amount, or a share of production's value.
struct Margin {
  double size = 0.01;
  bool is_share = true;

  // From a number, a text such as "2%", or null.
  static Margin from(const Json& given, const std::string& setting);
  bool operator==(const Margin&) const = default;
};

// The settings that several checks share. Each check declares the others itself.
struct Comparison {
  std::optional<std::string> metric;
  Margin margin;
  bool require_superior = false;
  double min_improvement = 0;
  OnUncertain on_uncertain = OnUncertain::review;
  double confidence = 0;
  uint32_t resamples = 0;
  uint64_t seed = 0;
  double min_segment_size = 0;
  bool gate_champion = false;
  bool sequential = false;

  // False for `metric: none`.
  [[nodiscard]] bool uses_labels() const { return metric != "none"; }
  // The chance that each end of an interval may be wrong.
  [[nodiscard]] double tail() const { return (1 - confidence) / 2; }
};

inline constexpr const char* kNoMetric = "metric: none runs no check that needs labels. Name a metric, or remove it";

// What a check needs of a request. What none needs is not read, and naming it is an error.
enum class Use : uint8_t {
  answers,
  scores,
  main_metric,    // under `metric: none` the check uses nothing, and refuses its settings
  named_metrics,  // for a setting that lists metrics, or has them as its keys
  segments,
  protected_fields,
  features,
  training_log,
  weights,
  intervals,  // and so clusters
  latencies,  // production's too
  costs
};

struct NamedMetric {
  std::string name;
  std::string setting;
};

// A request's settings, checked and with their defaults.
struct Policy {
  Layout layout = Layout::two_logs;
  bool has_labels = false;
  bool has_training_log = false;
  // Two logs and criteria alone: predictions are compared as labels, with nothing inferred.
  bool is_plain = false;
  // With no report to show a data problem in, it is an error.
  bool needs_clean_data = false;
  bool has_report = true;
  // The logs come as a table of counts.
  bool is_counted = false;

  PerModel<ModelPolicy> models;
  Columns label_columns;
  std::optional<Task> task;
  std::optional<Json> positive_label;
  Json classes = Json::array();
  DataPolicy data;
  bool compares = false;
  Comparison comparison;
  std::map<std::string, Effect> effects;
  // Of the checks that run, each with the setting that asks for it, if one does.
  std::map<Use, std::string> uses;
  std::vector<NamedMetric> named_metrics;

  // Every setting, in a form that gives the same result when run again.
  Json applied;
  // The paths of the settings that differ from their defaults.
  std::set<std::string> changed;

  // A setting as applied, by a path such as "limits.max_cost". Null, or NaN, if it has no value.
  [[nodiscard]] const Json& at(std::string_view path) const;
  [[nodiscard]] double number(std::string_view path) const;
  // Whether it, or anything in it, has a value other than false.
  [[nodiscard]] bool is_set(std::string_view path) const;

  // Production's latency and the costs are read only if something uses them, or they are named.
  [[nodiscard]] bool reads(Role role, size_t model) const;

  // Refuses a setting that was changed but can have no effect.
  void refuse_if_changed(const std::string& setting, const std::string& reason) const;
};

// Refuses, before any row is read, the settings that nothing in the policy uses.
void refuse_idle_settings(const Policy& policy);

struct RequestShape {
  std::vector<std::string> logs;  // their keys
  bool may_be_plain = true;
  bool wants_report = false;
  bool is_counted = false;
};

// Its `uses` are still to be noted.
Policy parse_policy(const Json& settings, const RequestShape& shape, const Json& schema);

}  // namespace shadowgate

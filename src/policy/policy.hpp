#pragma once

#include <array>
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
enum class Duplicates : uint8_t { error, first, last };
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
  double min_coverage = 0;
  double min_labelled = 0;
  Duplicates duplicates = Duplicates::error;
  LabelCase label_case = LabelCase::error;
  std::optional<char> decimal_mark;
  std::string encoding;
};

struct Criteria {
  std::optional<double> min_accuracy_gain;
  std::optional<double> max_latency_p95;
  std::optional<double> min_agreement_rate;
};

struct Guardrail {
  std::string metric;
  std::optional<double> margin;
};

struct Comparison {
  std::optional<std::string> metric;
  std::optional<double> margin;
  bool require_superior = false;
  double min_improvement = 0;
  OnUncertain on_uncertain = OnUncertain::review;
  std::vector<Guardrail> guardrails;
  double confidence = 0;
  uint32_t resamples = 0;
  uint64_t seed = 0;
  double min_segment_size = 0;
  double max_fairness_widening = 0;
  double max_break_rate = 0;
  double max_latency_ratio = 0;
  double max_cost_ratio = 0;
  double dislocation_move = 0;
  double max_dislocation_share = 0;
  bool gate_champion = false;
  bool sequential = false;

  // False for `metric: none`.
  [[nodiscard]] bool uses_labels() const { return metric != "none"; }
  // The chance that each end of an interval may be wrong.
  [[nodiscard]] double tail() const { return (1 - confidence) / 2; }
};

// The shadow on its own terms.
struct Limits {
  using Bounds = std::vector<std::pair<std::string, double>>;

  Bounds metrics;
  std::optional<double> max_cost;
  std::optional<double> max_error_rate;
  Bounds fairness;
  std::optional<double> max_feature_power;
  std::optional<double> max_train_overlap;
  std::optional<double> max_drift;
  std::vector<std::string> required_fields;
  bool pii = false;

  [[nodiscard]] bool bounds_metrics() const { return !metrics.empty() || max_cost || max_error_rate; }
  [[nodiscard]] bool reads_features() const { return max_feature_power || max_train_overlap || max_drift || pii; }
  [[nodiscard]] bool any() const {
    return bounds_metrics() || !fairness.empty() || reads_features() || !required_fields.empty();
  }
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
  Criteria criteria;
  bool compares = false;
  Comparison comparison;
  Limits limits;
  Json model_card;
  std::vector<std::pair<std::string, Effect>> effects;

  // Every setting, in a form that gives the same result when run again.
  Json applied;
  // The paths of the settings that differ from their defaults.
  std::set<std::string> changed;

  // Production's latency and the costs are read only if something uses them, or they are named.
  [[nodiscard]] bool reads(Role role, size_t model) const;

  // Refuses a setting that was changed but can have no effect.
  void refuse_if_changed(const std::string& setting, const std::string& reason) const;
};

// Refuses, before any row is read, the settings that nothing in the policy uses.
void refuse_idle_settings(const Policy& policy);

// Refuses the settings that need more of each request than a table of counts has.
void refuse_uncountable_settings(const Policy& policy);
[[noreturn]] void fail_uncountable(const std::string& setting, const std::string& what, const std::string& remedy);

struct RequestShape {
  std::vector<std::string> logs;  // their keys
  bool may_be_plain = true;
  bool wants_report = false;
  bool is_counted = false;
};

Policy parse_policy(const Json& settings, const RequestShape& shape, const Json& schema);

}  // namespace shadowgate

#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "estimate/job.hpp"
#include "pair/tally.hpp"
#include "stats/quantiles.hpp"

namespace shadowgate {

inline constexpr const char* kOk = "OK";
inline constexpr const char* kNotApplicable = "NOT_APPLICABLE";
inline constexpr const char* kUncertain = "UNCERTAIN";
inline constexpr const char* kLimitExceeded = "LIMIT_EXCEEDED";

struct Finding {
  std::string check;  // filled in by the table of checks
  std::optional<std::string> subject;
  std::string flag = kOk;
  Effect effect = Effect::none;
  // For a table: what was measured, its number, and what that number has to be.
  std::string title;
  std::string value;
  std::string limit;
  std::string detail;
  Json values = Json::object();

  void raise(const char* new_flag, Effect new_effect) {
    flag = new_flag;
    effect = new_effect;
  }
};

Finding not_applicable(std::string title, std::string why, std::optional<std::string> subject = std::nullopt);

struct Findings {
  std::vector<Finding> list;
  Json charts = Json::object();
  std::vector<std::string> next;  // what to do, a sentence each

  void add(Finding finding) { list.push_back(std::move(finding)); }
};

// The rows of one value of a segment or protected field.
struct Group {
  std::string value;
  Subset rows;
};

struct Grouping {
  std::string field;
  std::vector<Group> groups;
  bool is_protected = false;
};

// All that a check may look at.
struct Evidence {
  Evidence(const Policy& settings, const Pairs& rows);

  const Policy& policy;
  const Pairs& pairs;
  Tally tally;
  PerModel<Quantiles> latencies;
  PerModel<double> latency_p95;
  PerModel<Interval> raw_latency_p95;  // where it could lie, if the latencies are rounded
  const Metric* metric = nullptr;      // the comparison's, if it has one
  std::vector<Grouping> groupings;
  Lean lean = Lean::none;

  [[nodiscard]] Evidence leaning(Lean way) const;
  [[nodiscard]] double latency_rounding(size_t model) const;
};

// A check first asks its questions. What it returns is called once they are answered.
using Judge = std::function<void(Findings&)>;

struct Check {
  const char* name;
  Judge (*plan)(const Evidence&, Jobs&);
  bool (*is_asked_for)(const Policy&);
  std::vector<const char*> flags;  // those that `effects` may name
  // For a limit that gate_champion also holds production to.
  Judge (*plan_for_model)(const Evidence&, Jobs&, size_t model) = nullptr;
};

// In the order of the report.
std::span<const Check> checks();

Judge plan_min_accuracy_gain(const Evidence& evidence, Jobs& jobs);
Judge plan_max_latency_p95(const Evidence& evidence, Jobs& jobs);
Judge plan_min_agreement_rate(const Evidence& evidence, Jobs& jobs);
Judge plan_performance(const Evidence& evidence, Jobs& jobs);
Judge plan_guardrails(const Evidence& evidence, Jobs& jobs);
Judge plan_decision_quality(const Evidence& evidence, Jobs& jobs);
Judge plan_subgroups(const Evidence& evidence, Jobs& jobs);
Judge plan_fairness_delta(const Evidence& evidence, Jobs& jobs);
Judge plan_churn(const Evidence& evidence, Jobs& jobs);
Judge plan_operational(const Evidence& evidence, Jobs& jobs);
Judge plan_dislocation(const Evidence& evidence, Jobs& jobs);
Judge plan_integrity(const Evidence& evidence, Jobs& jobs);
Judge plan_coverage(const Evidence& evidence, Jobs& jobs);

Judge plan_label_free_bound(const Evidence& evidence, Jobs& jobs);
Judge plan_lost_requests(const Evidence& evidence, Jobs& jobs);
Judge plan_discovered_segments(const Evidence& evidence, Jobs& jobs);
Judge plan_metric_limits(const Evidence& evidence, Jobs& jobs, size_t model);
Judge plan_fairness_limits(const Evidence& evidence, Jobs& jobs, size_t model);
Judge plan_target_leakage(const Evidence& evidence, Jobs& jobs);
Judge plan_split_overlap(const Evidence& evidence, Jobs& jobs);
Judge plan_feature_drift(const Evidence& evidence, Jobs& jobs);
Judge plan_model_card(const Evidence& evidence, Jobs& jobs);
Judge plan_pii(const Evidence& evidence, Jobs& jobs);

// For a check that has nothing to ask.
Judge report_now(std::vector<Finding> findings);
Judge in_turn(std::vector<Judge> judges);

// With enough digits to tell the value from its limit.
std::string format_beside(double value, double limit);
std::string percent_beside(double share, double limit);

}  // namespace shadowgate

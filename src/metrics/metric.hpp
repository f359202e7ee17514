#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "stats/intervals.hpp"
#include "stats/sample.hpp"

namespace shadowgate {

// What an interval is wanted for. It sets how much unseen harm an unbounded loss must allow for.
enum class Aim : uint8_t { point, difference, each_model, ratio };

// One model's value in sixteen resamples; NaN where it is undefined. `helped` and `harmed` also hold the imaginary
// row, at its best and at its worst.
struct Readings {
  Lanes plain{};
  Lanes helped{};
  Lanes harmed{};
};

// A metric, made ready for one sample.
class Evaluator {
 public:
  Evaluator() = default;
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;
  virtual ~Evaluator() = default;

  [[nodiscard]] virtual PerModel<double> observed() const = 0;
  [[nodiscard]] virtual PerModel<Readings> resample(const Draw& draw) const = 0;

  // Two-sided, for independent rows of equal weight.
  [[nodiscard]] virtual double p_value() const { return kUnknown; }
  // For an unbounded loss: that of the imaginary row.
  [[nodiscard]] virtual double harm_allowed() const { return kUnknown; }
  // Points to draw, bounded in number.
  [[nodiscard]] virtual Json curves() const { return nullptr; }
};

// One model's answer to the rows of one cell.
struct Observation {
  const Sample* sample;
  const SampleCell* cell;
  size_t model;

  [[nodiscard]] double actual() const { return cell->actual; }
  [[nodiscard]] double answer() const { return cell->answers[model]; }
  [[nodiscard]] bool is_positive(double class_index) const { return class_index == sample->pairs->positive; }
  // Zero for a single binary score.
  [[nodiscard]] size_t scored_classes() const { return sample->answers_of(model).class_scores.size(); }
  [[nodiscard]] double class_score(size_t class_index) const { return sample->class_score(*cell, model, class_index); }
};

// A metric that is a weighted mean over rows, or a rising function of one.
struct Mean {
  double (*term)(const Observation&) = nullptr;  // NaN leaves the row out
  Interval range;                                // of a term; unknown if it has no upper bound
  double (*finish)(double) = nullptr;
};

enum class Needs : uint8_t {
  marks,      // answers that are right or wrong
  decisions,  // classes
  positive,   // and, with two, which one is positive
  scores,
  probabilities,
  ranks,  // binary scores, or regression
  numbers,
  grades,
  nothing
};

struct Metric {
  const char* name;
  const char* title;
  bool higher_is_better = true;
  Needs needs;
  SampleSpec reads;
  bool is_bounded = true;
  double range = 1;  // from its worst to its best, if it is bounded and no mean
  // Its usual values are near zero, where 1% is no margin at all.
  bool needs_absolute_margin = false;
  // Its error behaves as that of a mean, which a confidence sequence needs.
  bool is_smooth = true;
  const char* undefined_when = "no row counts towards it";

  // One of these two gives the formula. A mean is tried first.
  std::optional<Mean> (*as_mean)(const Pairs&) = nullptr;
  std::unique_ptr<Evaluator> (*evaluator)(const Sample&, Aim) = nullptr;
  // Throws for rows outside the metric's domain.
  void (*check_domain)(const Pairs&) = nullptr;

  [[nodiscard]] double sign() const { return higher_is_better ? 1 : -1; }
};

// The metrics that a policy can name.
std::span<const Metric> metrics();
const Metric& metric_named(std::string_view name);

ScoreUse score_use(const Policy& policy);

// Why the data cannot give the metric, and what to do; empty if it can.
std::string why_unsupported(const Metric& metric, const Pairs& pairs, std::optional<size_t> only_model = std::nullopt);
// Refuses a metric that the policy names but the data cannot give.
void require_support(const Metric& metric, const Pairs& pairs, const std::string& setting,
                     std::optional<size_t> only_model = std::nullopt);

// Refuses the first answered row that fails the test. Without a model, it tests the outcomes.
void require_values(const Pairs& pairs, std::optional<size_t> model, bool (*is_valid)(double), const std::string& rule);

}  // namespace shadowgate

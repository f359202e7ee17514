#pragma once

#include <string>

#include "metrics/metric.hpp"
#include "stats/gaps.hpp"
#include "stats/latencies.hpp"

namespace shadowgate {

// The rows that estimates rest on. Latencies and costs may be in rows of their own, apart from the answers.
struct Source {
  const Pairs* answers;
  const Pairs* latencies = answers;
  const Pairs* costs = answers;
  bool has_single_values = true;  // and not the means of close answers
};

// What a check wants to know about a metric.
struct Question {
  const Metric* metric = nullptr;
  Aim aim = Aim::point;
  double tail = 0;
  // For the upper end of a difference, which is the one that shows harm.
  double harm_tail = tail;
  Subset subset;
  bool worst_case = false;
  std::optional<size_t> only_model;
  bool with_curves = false;
  // It will be set against the same for other rows, so a better value need not speak for the shadow.
  bool is_part_of_gap = false;

  [[nodiscard]] Question aimed_at(this Question question, Aim new_aim, double new_tail) {
    question.aim = new_aim;
    question.tail = question.harm_tail = new_tail;
    return question;
  }
};

struct Estimate {
  const Metric* metric = nullptr;
  PerModel<double> values{kUnknown, kUnknown};
  std::optional<double> exact_delta;  // from counts, which subtract without rounding
  double rows = 0;
  double counted_rows = 0;  // of those, the ones in a mean's denominator

  double large_clusters = 0;

  Interval interval;  // of the difference or the ratio, as asked
  PerModel<Interval> each;
  const char* method = "none";
  std::string why_no_interval;
  double undefined_resamples = 0;
  double variance = kUnknown;  // of the difference, without the imaginary row
  double harm_allowed = kUnknown;
  double p_value = kUnknown;
  Json curves;
  // For a part of a gap: how far it moves the gap's interval in the shadow's favour. Zero for exact values.
  PerModel<double> slack{};

  // Positive if the shadow is better.
  [[nodiscard]] double delta() const {
    return exact_delta.value_or(metric->sign() * (values[kShadow] - values[kProduction]));
  }
  [[nodiscard]] Bounded change() const { return {.value = delta(), .interval = interval}; }
  [[nodiscard]] Bounded of(size_t model) const { return {.value = values[model], .interval = each[model]}; }
};

// Stands for a question, and finds its estimate.
enum class Asked : uint32_t {};

// Every measurement that a judge may rest a flag on, besides exact counts.
struct Estimates {
  std::vector<Estimate> answers;
  const PerModel<Latencies>* latencies;

  const Estimate& operator[](Asked asked) const { return answers[std::to_underlying(asked)]; }
  [[nodiscard]] double latency(size_t model, unsigned percent) const { return (*latencies)[model].percentile(percent); }
};

}  // namespace shadowgate

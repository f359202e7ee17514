#pragma once

#include <string>

#include "metrics/metric.hpp"

namespace shadowgate {

// Reads rounded values as they stand, or as far as they could lie against the shadow or for it.
enum class Lean : int8_t { against = -1, none = 0, in_favour = 1 };

// What a check wants to know about a metric.
struct Question {
  const Metric* metric = nullptr;
  Aim aim = Aim::point;
  double tail = 0;
  Subset subset;
  bool worst_case = false;
  std::optional<size_t> only_model;
  bool with_curves = false;
  // False where the asker allows for rounding itself, since it is not known which way would be the worse.
  bool may_lean = true;
};

struct Estimate {
  const Metric* metric = nullptr;
  PerModel<double> values{kUnknown, kUnknown};
  double rows = 0;
  double counted_rows = 0;  // of those, the ones in a mean's denominator

  Interval interval;  // of the difference or the ratio, as asked
  PerModel<Interval> each;
  const char* method = "none";
  std::string why_no_interval;
  double undefined_resamples = 0;
  double variance = kUnknown;  // of the difference, without the imaginary row
  double harm_allowed = kUnknown;
  double p_value = kUnknown;
  Json curves;
  PerModel<Rounding> rounding;

  [[nodiscard]] Estimate leaning(Lean lean, std::optional<size_t> only_model) const;
  // Of the difference.
  [[nodiscard]] double most_rounding() const;

  // Positive if the shadow is better.
  [[nodiscard]] double delta() const {
    return exact_delta.value_or(metric->sign() * (values[kShadow] - values[kProduction]));
  }
  std::optional<double> exact_delta;  // from counts, which subtract without rounding
};

}  // namespace shadowgate

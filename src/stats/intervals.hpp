#pragma once

#include <cmath>
#include <vector>

namespace shadowgate {

// Throughout, NaN is a value that the data does not give, and `tail` is the chance that one end may be wrong.
inline constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

struct Interval {
  double low = kUnknown;
  double high = kUnknown;

  [[nodiscard]] bool is_known() const { return std::isfinite(low) && std::isfinite(high); }
  [[nodiscard]] Interval shifted(double by) const { return {.low = low + by, .high = high + by}; }
  [[nodiscard]] Interval divided(double by) const { return {.low = low / by, .high = high / by}; }
  [[nodiscard]] Interval negated() const { return {.low = -high, .high = -low}; }
};

// Tango (1998), Statistics in Medicine 17: the score interval for (gains - losses) / pairs.
Interval tango_interval(double gains, double losses, double pairs, double tail);

// Wilson (1927): the score interval for a proportion.
Interval wilson_interval(double successes, double trials, double tail);

// The tail at which to read one interval on so many rows, so that all of a growing log's intervals together keep
// `tail`.
double sequential_tail(double tail, double rows);

// The tail at which a bootstrap of so few units reaches as far as Student's t does.
double tail_for_few(double tail, double units);

// The upper of the two middle values, if there are two.
double median_of(std::vector<double> values);

// The lower or upper end of a bootstrap interval. An undefined resample counts against the bound.
double lower_bound_of(std::vector<double> resamples, double tail);
double upper_bound_of(std::vector<double> resamples, double tail);

}  // namespace shadowgate

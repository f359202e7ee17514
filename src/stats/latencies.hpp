#pragma once

#include <optional>

#include "stats/quantiles.hpp"

namespace shadowgate {

// One model's latencies. Failures may be quick or slow, so a percentile is the larger of that over all requests and
// that over the answered ones.
struct Latencies {
  Quantiles all;
  std::optional<Quantiles> answered;  // if some failed

  [[nodiscard]] double size() const { return all.size(); }
  [[nodiscard]] double percentile(unsigned percent) const {
    return std::fmax(all.percentile(percent), answered ? answered->percentile(percent) : kUnknown);
  }
  [[nodiscard]] Interval percentile_interval(unsigned percent, double independent, double tail) const {
    const Interval of_all = all.percentile_interval(percent, independent, tail);
    const Interval of_answered = answered ? answered->percentile_interval(percent, independent, tail) : of_all;
    return {.low = std::fmax(of_all.low, of_answered.low), .high = std::max(of_all.high, of_answered.high)};
  }
};

}  // namespace shadowgate

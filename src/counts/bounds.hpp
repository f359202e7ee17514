#pragma once

#include "counts/counted_pairs.hpp"

// In a table of counts, close values are replaced by their mean, and only their range is known besides.
// docs/scale.md derives these bounds.
namespace shadowgate {

// How far one model's value, and the ends of its interval, could lie from those of the raw logs.
struct Rounding {
  Interval value{.low = 0, .high = 0};  // the raw value minus this one
  double spread = 0;                    // by how much more the interval could reach, for the variation that was lost

  [[nodiscard]] double most() const { return std::max(-value.low, value.high) + spread; }
};

// False for a metric of labels, which are never rounded, and for one that a table of counts cannot give.
bool can_bound(const Metric& metric);

Rounding bound_rounding(const RangedPairs& rows, const Question& question, const Sample& sample, size_t model,
                        double value);

}  // namespace shadowgate

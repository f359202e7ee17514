#pragma once

#include <span>

#include "stats/intervals.hpp"

namespace shadowgate {

struct Bounded {
  double value = kUnknown;
  Interval interval;
};

// Bounds on the gap between the highest group and the lowest, from bounds on each group. Noise only ever widens
// an observed gap, so they go through the differences between pairs of groups. docs/statistics.md has the argument.
class Gaps {
 public:
  // Groups are not independent if a cluster can lie in several.
  explicit Gaps(bool are_independent) : are_independent_(are_independent) {}

  // Each group's interval needs the tail that group_tail gives.
  [[nodiscard]] Bounded gap(std::span<const Bounded> groups) const;
  static double group_tail(double tail, size_t groups);

  // Of the first gap minus the second. `rises` bounds each group's second value minus its first.
  [[nodiscard]] Interval narrowing(std::span<const Bounded> first, std::span<const Bounded> second,
                                   std::span<const Bounded> rises) const;

  [[nodiscard]] Interval difference(const Bounded& a, const Bounded& b) const;

 private:
  bool are_independent_;
};

}  // namespace shadowgate

#pragma once

#include <functional>

#include "stats/intervals.hpp"
#include "stats/sample.hpp"

// In a table of counts, close values are replaced by their mean, and only their range is known besides.
// docs/scale.md derives these bounds.
namespace shadowgate {

struct Metric;

// How far one model's value, and the ends of its interval, could lie from those of the raw logs.
struct Rounding {
  Interval value{.low = 0, .high = 0};  // the raw value minus this one
  double spread = 0;                    // by how much more the interval could reach, for the variation that was lost

  [[nodiscard]] double most() const { return std::max(-value.low, value.high) + spread; }
};

struct RoundedSample {
  const Metric* metric;
  const Sample* sample;
  size_t model;
  std::vector<RangedCell> cells;
  double value;  // from the means
  double tail;   // of the interval; zero if there is none
};

// For a mean of a term that is convex in the answer.
Rounding bound_convex_mean(const RoundedSample& rounded);

// How much further an interval on a mean could reach if each row's term varied by half_range(cell) about its cell's.
double lost_spread(const RoundedSample& rounded, const std::function<double(const RangedCell&)>& half_range);

// The mass of one side of a ranking that lies above a score, at the least and at the most.
class MassAbove {
 public:
  MassAbove(const std::vector<RangedCell>& cells, double actual);

  // Of a score in this cell's range. A tie counts as `tie` of its mass.
  [[nodiscard]] double least(const RangedCell& cell, double tie) const { return lows_.above(cell.high, tie); }
  [[nodiscard]] double most(const RangedCell& cell, double tie) const { return highs_.above(cell.low, tie); }
  [[nodiscard]] double total() const { return lows_.masses.back(); }

 private:
  struct Cumulative {
    std::vector<double> scores;  // falling
    std::vector<double> masses;  // before each, and after the last
    [[nodiscard]] double above(double score, double tie) const;
  };

  Cumulative lows_;
  Cumulative highs_;
};

}  // namespace shadowgate

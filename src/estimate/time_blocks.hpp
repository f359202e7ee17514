#pragma once

#include "pair/pairs.hpp"
#include "stats/intervals.hpp"

namespace shadowgate {

// The rows that have a time, cut in its order into at most so many stretches. Equal times stay together.
struct Stretch {
  std::vector<Row> rows;
  Interval times;
};
std::vector<Stretch> cut_by_time(const Pairs& pairs, const Column& times, double most, double fewest_requests);

// Times may be as coarse as days, so blocks need not be as many as clusters must.
inline constexpr double kFewestTimeBlocks = 5;

// If the models' differences are clearly correlated over time, makes blocks of time the clusters.
void cluster_by_time_if_needed(Pairs& pairs, const Policy& policy);

}  // namespace shadowgate

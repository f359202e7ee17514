#pragma once

#include <map>
#include <vector>

#include "stats/intervals.hpp"
#include "table/column.hpp"

namespace shadowgate {

// The order statistics of a column's numbers, each row taken as often as its count, without sorting them all.
class Quantiles {
 public:
  Quantiles(Column values, Column counts);

  [[nodiscard]] double size() const { return size_; }

  // The nearest rank: sorted index ceil(percent / 100 * size) - 1. Unknown if there are no numbers.
  [[nodiscard]] double percentile(unsigned percent) const;
  // Between the order statistics that the binomial distribution allows. `independent` is the number of clusters.
  [[nodiscard]] Interval percentile_interval(unsigned percent, double independent, double tail) const;

  // The same, less so many of the lowest numbers.
  [[nodiscard]] Quantiles without_lowest(double count) const;

  // Each doubling of the value is split into sixteen buckets.
  struct Bucket {
    double low;
    double high;
    double count;
  };
  [[nodiscard]] const std::vector<Bucket>& buckets() const { return buckets_; }

 private:
  // Counting from one.
  [[nodiscard]] double at_rank(double rank) const;

  Column values_;
  Column counts_;
  std::vector<uint16_t> bucket_of_row_;
  std::vector<Bucket> buckets_;  // those that are not empty, in order
  double size_ = 0;
  double skipped_ = 0;
  mutable std::map<unsigned, double> percentiles_;  // since each takes a pass over the rows
};

}  // namespace shadowgate

#pragma once

#include "judge/evidence.hpp"

namespace shadowgate {

// Where the shadow looks worst, among the values of single features and of pairs. It only proposes: whoever tests
// a candidate must allow for all of `searched`.
struct SegmentSearch {
  std::vector<Group> candidates;  // worst first, and not overlapping much
  double searched = 0;
  std::vector<std::string> skipped_features;  // with too many different words
};

SegmentSearch search_segments(const Pairs& pairs, const Metric& metric, double least_rows);

}  // namespace shadowgate

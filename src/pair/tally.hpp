#pragma once

#include "pair/pairs.hpp"

namespace shadowgate {

// How many requests fell where. Each sums columns.count, exactly, and ignores weights.
struct Tally {
  double paired = 0;
  PerModel<double> only{};     // the other model has no row
  PerModel<double> failed{};   // paired or not
  double shadow_answered = 0;  // of the paired
  double labelled = 0;         // of the paired
  double agreed = 0;
  double unlabelled_disagreements = 0;
  PerModel<double> could_win{};  // of those, the ones that this model answered
  // Of the labelled pairs:
  double both_right = 0;
  double fixes = 0;
  double breaks = 0;

  [[nodiscard]] double requests(size_t model) const { return paired + only[model]; }
  [[nodiscard]] double right(size_t model) const { return both_right + (model == kShadow ? fixes : breaks); }
  // The counts are subtracted first, so that 3/10 - 2/10 is 0.1.
  [[nodiscard]] double accuracy_gain() const { return (fixes - breaks) / labelled; }
};

Tally count_pairs(const Pairs& pairs);

}  // namespace shadowgate

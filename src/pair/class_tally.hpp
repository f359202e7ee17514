#pragma once

#include "pair/pairs.hpp"

namespace shadowgate {

// How many pairs have one class. Like a Tally, it sums columns.count and ignores weights.
struct ClassTally {
  double outcomes = 0;
  PerModel<double> answers{};

  // Of the pairs that both models answered:
  PerModel<double> decided{};
  double agreed = 0;
  // And of those, the labelled ones:
  double judged = 0;  // with this outcome
  PerModel<double> labelled_answers{};
  PerModel<double> right{};
};

// By class. Empty unless the task is a classification.
std::vector<ClassTally> count_classes(const Pairs& pairs);

}  // namespace shadowgate

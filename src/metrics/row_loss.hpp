#pragma once

#include "pair/pairs.hpp"

// How badly one model did on one request, whatever the metric. Each is unknown without a label or an answer.
namespace shadowgate {

// 1 for a wrong decision, the size of an amount's error, or how far a grade falls short of the best.
double row_loss(const Pairs& pairs, size_t model, Row row);
// "share of wrong decisions", and so on.
const char* name_of_row_loss(const Pairs& pairs);

bool both_give_probabilities(const Pairs& pairs);
// The log loss, which takes no probability as less than this, so that one rounded to zero is no disaster.
inline constexpr double kLeastProbability = 1e-4;
double row_log_loss(const Pairs& pairs, size_t model, Row row);

}  // namespace shadowgate

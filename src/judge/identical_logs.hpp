#pragma once

#include "judge/evidence.hpp"

namespace shadowgate {

// Whether both models' answers, latencies and costs are the very same data.
bool are_identical(const Evidence& evidence);

// Whether a model's answers are read from the outcome's own field.
bool answers_with_outcome(const Log& log);

}  // namespace shadowgate

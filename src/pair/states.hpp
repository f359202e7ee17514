#pragma once

#include "pair/pairs.hpp"

namespace shadowgate {

// Marks each of a model's rows as answered, failed or absent. A row fails if it says so, or if it lacks an output
// that its log has.
void find_states(Pairs& pairs, size_t model);

}  // namespace shadowgate

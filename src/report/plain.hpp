#pragma once

#include "judge/evidence.hpp"

namespace shadowgate {

// A plain result has nowhere to show a problem in the data, so the first such row is an error.
void require_clean_data(const Evidence& evidence);

}  // namespace shadowgate

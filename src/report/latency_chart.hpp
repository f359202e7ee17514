#pragma once

#include "judge/evidence.hpp"

namespace shadowgate {

// Each model's latencies in a few dozen shared bars of a logarithmic scale, with the P95 and its limit. Null if there
// are none.
Json latency_chart(const Evidence& evidence);

}  // namespace shadowgate

#pragma once

#include "judge/judging.hpp"

namespace shadowgate {

// The whole result: `promote`, `metrics` and, unless the request is plain, `report`.
Json make_result(const Evidence& evidence, const Findings& findings);

}  // namespace shadowgate

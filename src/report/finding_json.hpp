#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// An item of the report's `checks`.
Json finding_json(const Finding& finding);

}  // namespace shadowgate

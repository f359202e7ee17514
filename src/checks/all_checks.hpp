#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// Those of list.def.
std::span<const Check> all_checks();

}  // namespace shadowgate

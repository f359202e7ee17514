#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// For a comparison that is undecided: how many rows and days would settle it.
void advise_on_rows(const Evidence& evidence, const Estimate& estimate, const Compared& compared, Finding& finding);

// With `sequential` and times: the change and its band as the log grew. Each look has the time of its last row.
using Looks = std::vector<std::pair<double, Asked>>;
Looks ask_for_looks(const Evidence& evidence, const Plan& plan);
Json draw_timeline(const Looks& looks, const Estimates& estimates);

}  // namespace shadowgate

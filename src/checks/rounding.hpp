#pragma once

#include "checks/check.hpp"

namespace shadowgate {

// For a table of counts: says what was rounded, and asks for review if that could hide a finding. `leaning` holds the
// findings again, with every rounded value at its worst for the shadow and then at its best.
void judge_rounding(const Evidence& evidence, const std::vector<Findings>& leaning, Findings& findings);

// Whether the pairs come from a table of counts in which some range holds different values.
bool is_rounded(const Pairs& pairs);

// Adds the most by which the finding's number, or an end of its interval, could differ from that of the raw logs.
void note_rounding(Finding& finding, double bound);

}  // namespace shadowgate

#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// These end the finding's sentence with how it stands, and keep its advice only if they raise a flag.

// The sentence so far is such as "The shadow's recall". `why_unsure` explains a missing value or interval.
Finding hold(const Limited& limited, const std::string& why_unsure, Finding finding);
// The sentence so far has the value in it.
Finding hold(const Counted& counted, Flag if_missed, Finding finding);

// "Floor on recall"
std::string limit_title(Limit limit, const std::string& title);

}  // namespace shadowgate

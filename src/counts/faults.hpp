#pragma once

#include "counts/recipe.hpp"

namespace shadowgate {

// A query cannot stop with a message, so it notes bad input in its result as "SOURCE PROBLEM COLUMN". This words it.
[[noreturn]] void fail_in_source(const std::string& fault, const std::string& example_id, const Recipe& recipe);

}  // namespace shadowgate

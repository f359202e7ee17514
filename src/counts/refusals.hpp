#pragma once

#include "policy/policy.hpp"

namespace shadowgate {

// The query cannot see the values first, so the task must be named, or follow from a metric.
bool asks_for_regression(const Policy& policy);

// Refuses the metrics and the translations that need each request's own values.
void refuse_uncountable_values(const Policy& policy, bool is_regression);

}  // namespace shadowgate

#pragma once

#include "policy/policy.hpp"

namespace shadowgate {

// Refuses the settings that need more of each request than a table of counts has.
void refuse_uncountable_settings(const Policy& policy);

// The query cannot see the values first, so the task must be named, or follow from a metric.
bool asks_for_regression(const Policy& policy);

// Refuses the metrics and the translations that need each request's own values.
void refuse_uncountable_values(const Policy& policy, bool is_regression);

}  // namespace shadowgate

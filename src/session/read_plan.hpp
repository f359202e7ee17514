#pragma once

#include "policy/policy.hpp"
#include "read/field_tree.hpp"

namespace shadowgate {

// The fields to keep of the log with this key.
ReadPlan plan_reading(const Policy& policy, const std::string& key);

}  // namespace shadowgate

#pragma once

#include "base/json.hpp"

namespace shadowgate {

// The JSON Schema of a policy, with the metrics, and the checks' settings and flags, filled in.
const Json& policy_schema();

// {schema, metrics: [{name, title, higher_is_better}]}, from which the flags and the form are made.
Json describe_engine();

}  // namespace shadowgate

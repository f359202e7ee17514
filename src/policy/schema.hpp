#pragma once

#include <string>

#include "base/json.hpp"

namespace shadowgate {

// policy.schema.json: the settings that no single check owns, with their ranges and defaults.
Json embedded_policy_schema();

// Checks a policy against the part of JSON Schema that our schema uses, with messages meant for people.
void validate(const Json& policy, const Json& schema);

// The object's settings in the schema's order, with the defaults of those left out.
Json with_defaults(const Json& object, const Json& schema);

}  // namespace shadowgate

#pragma once

#include "judge/check.hpp"

namespace shadowgate {

// Adds the checks' settings to the schema of a policy, and their flags to what `effects` takes.
void add_to_schema(std::span<const Check> checks, Json& schema);

// Notes what the checks that run will use. Refuses the settings and effects that belong to none of them.
void note_uses(std::span<const Check> checks, Policy& policy);

}  // namespace shadowgate

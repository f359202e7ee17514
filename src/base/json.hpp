#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace shadowgate {

// For the policy and the report, whose keys keep their order. Rows never pass through it.
using Json = nlohmann::ordered_json;

std::string to_text(const Json& value);

// Null in place of NaN and infinity, and whole numbers without a trailing ".0".
Json json_number(double value);
// An object of those.
Json json_numbers(std::initializer_list<std::pair<const char*, double>> values);

}  // namespace shadowgate

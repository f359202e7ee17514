#include "base/json.hpp"

#include <cmath>

#include "base/limits.hpp"

namespace shadowgate {

std::string to_text(const Json& value) { return value.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json json_number(double value) {
  if (!std::isfinite(value)) return nullptr;
  if (value == std::trunc(value) && std::abs(value) <= kMaxExactInteger) return static_cast<int64_t>(value);
  return value;
}

Json json_numbers(std::initializer_list<std::pair<const char*, double>> values) {
  Json object = Json::object();
  for (const auto& [key, value] : values) object[key] = json_number(value);
  return object;
}

}  // namespace shadowgate

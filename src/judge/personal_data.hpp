#pragma once

#include <string_view>

namespace shadowgate {

// "email", "phone" or "card" if the text holds one anywhere, and otherwise null.
const char* find_personal_data(std::string_view text);

}  // namespace shadowgate

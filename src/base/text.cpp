#include "base/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <ranges>

#include "base/json.hpp"

namespace shadowgate {
namespace {

// Unicode's simple lower-case mapping, for the blocks in which it is a fixed offset.
char32_t lower(char32_t c) {
  const auto in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
  if (in('A', 'Z') || (in(0xC0, 0xDE) && c != 0xD7) || in(0x391, 0x3AB) || in(0x410, 0x42F)) return c + 0x20;
  if (in(0x400, 0x40F)) return c + 0x50;
  if (in(0x100, 0x12F) || in(0x132, 0x137) || in(0x14A, 0x177)) return c | 1U;
  if (in(0x139, 0x148) || in(0x179, 0x17E)) return c + (c & 1U);
  return c;
}

size_t edit_distance(std::string_view a, std::string_view b) {
  auto costs = std::views::iota(0UZ, b.size() + 1) | std::ranges::to<std::vector>();
  for (const char letter : a) {
    size_t diagonal = costs[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = costs[j];
      costs[j] = std::min({replaced, costs[j] + 1, costs[j - 1] + 1});
    }
  }
  return costs.back();
}

std::string print(const char* format, int digits, double value) {
  std::array<char, 64> text{};
  (void)std::snprintf(text.data(), text.size(), format, digits, value);
  return text.data();
}

}  // namespace

std::string_view trim_spaces(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const auto is_space = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : 2);
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : 2);
  }
  return text;
}

std::string fold_case(std::string_view text) {
  std::u32string letters = utf8::utf8to32(utf8::replace_invalid(text));
  std::ranges::transform(letters, letters.begin(), lower);
  return utf8::utf32to8(letters);
}

std::string printable(std::string_view text, size_t most_bytes) {
  size_t kept = std::min(text.size(), most_bytes);
  while (kept > 0 && kept < text.size() && (text[kept] & 0xC0) == 0x80) --kept;
  std::string shown;
  for (const char c : text.substr(0, kept)) {
    if (static_cast<unsigned char>(c) >= ' ') {
      shown += c;
      continue;
    }
    const std::string escaped = to_text(std::string(1, c));
    shown += escaped.substr(1, escaped.size() - 2);
  }
  return kept < text.size() ? shown + "…" : shown;
}

std::string quote(std::string_view text) { return '"' + printable(text) + '"'; }

std::string list_of(const std::vector<std::string>& names, size_t most) {
  std::string list;
  for (size_t i = 0; i < std::min(names.size(), most); ++i) list += (i == 0 ? "" : ", ") + printable(names[i], 40);
  return names.size() > most ? list + " and " + std::to_string(names.size() - most) + " more" : list;
}

std::string suggest(std::string_view typed, const std::vector<std::string>& names) {
  const std::string wanted = fold_case(typed.substr(0, 100));
  size_t least = 2 + (wanted.size() / 4);
  std::string suggestion;
  for (const std::string& name : names) {
    const std::string known = fold_case(name.substr(0, 100));
    const bool is_part = wanted.size() >= 4 && known.contains(wanted);
    const size_t distance = std::min(edit_distance(wanted, known), is_part ? size_t{2} : SIZE_MAX);
    if (distance >= least) continue;
    least = distance;
    suggestion = " Did you mean " + quote(name) + "?";
  }
  return suggestion;
}

std::string format_exact(double value) {
  return std::isfinite(value) ? to_text(json_number(value)) : print("%.*g", 1, value);
}

std::string format_number(double value, int significant_digits) {
  const double size = std::abs(value);
  if (size >= 1000 && size < 1e15 && significant_digits <= 4) return (value < 0 ? "-" : "") + format_count(size);
  return print("%.*g", size >= 100 ? std::max(significant_digits, 4) : significant_digits, value + 0.0);
}

std::string format_signed(double value, int significant_digits) {
  return (value > 0 ? "+" : "") + format_number(value, significant_digits);
}

std::string format_percent(double share, int significant_digits) {
  // A share just short of the whole must not read as 100%.
  while (share < 1 && significant_digits < 15 && format_number(share * 100, significant_digits) == "100") {
    ++significant_digits;
  }
  return format_number(share * 100, significant_digits) + "%";
}

std::string format_count(double count) {
  std::string digits = print("%.*f", 0, count);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string format_count(double count, const std::string& noun) {
  return format_count(count) + " " + noun + (std::round(count) == 1 ? "" : "s");
}

}  // namespace shadowgate

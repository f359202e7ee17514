#include "judge/personal_data.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace shadowgate {
namespace {

bool is_letter(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || static_cast<unsigned char>(c) >= 0x80; }
bool is_alphanumeric(char c) { return is_letter(c) || is_digit(c); }

bool has_email(std::string_view text) {
  for (size_t at = text.find('@', 1); at != std::string_view::npos; at = text.find('@', at + 1)) {
    if (!is_alphanumeric(text[at - 1]) && text[at - 1] != '_') continue;
    for (size_t i = at + 1; i + 2 < text.size() && (is_alphanumeric(text[i]) || text[i] == '.' || text[i] == '-');
         ++i) {
      if (i > at + 1 && text[i] == '.' && is_letter(text[i + 1]) && is_letter(text[i + 2])) return true;
    }
  }
  return false;
}

// Digits in groups, as in "+1 (415) 555-0100".
struct Run {
  std::string digits;
  std::vector<size_t> groups;
  bool has_plus = false;
  bool has_dots = false;
};

Run read_run(std::string_view text, size_t& i) {
  Run run{.has_plus = i > 0 && text[i - 1] == '+'};
  for (;;) {
    const size_t start = i;
    while (i < text.size() && is_digit(text[i])) run.digits += text[i++];
    run.groups.push_back(i - start);
    const size_t next = text.find_first_not_of(" -.()", i);
    if (next == std::string_view::npos || next == i || next > i + 2 || !is_digit(text[next])) return run;
    run.has_dots |= text[i] == '.';
    i = next;
  }
}

// The length and first digit of the card networks, and Luhn's check digit.
bool is_card(std::string_view digits) {
  if (digits.size() < 13 || digits.size() > 19 || digits[0] < '2' || digits[0] > '6') return false;
  int sum = 0;
  for (size_t i = 0; i < digits.size(); ++i) {
    const int value = (digits[digits.size() - 1 - i] - '0') * (i % 2 == 0 ? 1 : 2);
    sum += value > 9 ? value - 9 : value;
  }
  return sum % 10 == 0;
}

// An expiry date may follow the number in the same run.
bool starts_with_card(const Run& run) {
  size_t length = 0;
  return !run.has_dots && run.groups[0] >= 4 && std::ranges::any_of(run.groups, [&](size_t group) {
    length += group;
    return is_card(std::string_view(run.digits).substr(0, length));
  });
}

// International, North American, or national with a leading zero. Bare digits could be anything, and do not count.
bool is_phone(const Run& run) {
  using Groups = std::vector<size_t>;
  const size_t digits = run.digits.size();
  if (run.has_plus) return digits >= 8 && digits <= 15 && !(run.has_dots && run.groups.size() == 2);
  if (run.groups == Groups{3, 3, 4} || run.groups == Groups{1, 3, 3, 4}) return true;
  const bool is_date = run.groups.size() >= 3 && run.groups[0] == 2 && run.groups[1] == 2 && run.groups[2] == 4;
  return run.digits[0] == '0' && run.groups[0] > 1 && run.groups.size() > 1 && (digits == 10 || digits == 11) &&
         !is_date;
}

}  // namespace

const char* find_personal_data(std::string_view text) {
  if (has_email(text)) return "email";
  for (size_t i = 0; i < text.size(); ++i) {
    // Digits that touch a letter are part of a code.
    if (!is_digit(text[i]) || (i > 0 && is_alphanumeric(text[i - 1]))) continue;
    const bool follows_code = i > 1 && text[i - 1] == '-' && is_alphanumeric(text[i - 2]);
    const Run run = read_run(text, i);
    const bool runs_into_code =
        i + 1 < text.size() && (is_letter(text[i]) || (text[i] == '-' && is_letter(text[i + 1])));
    if (follows_code || runs_into_code) continue;
    if (starts_with_card(run)) return "card";
    if (is_phone(run)) return "phone";
  }
  return nullptr;
}

}  // namespace shadowgate

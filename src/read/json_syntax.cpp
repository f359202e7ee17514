#include "read/json_syntax.hpp"

#include <utf8.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "base/limits.hpp"
#include "base/text.hpp"

namespace shadowgate {
namespace {

constexpr std::string_view kEscapes = "\"\\/bfnrt";
constexpr std::string_view kEscaped = "\"\\/\b\f\n\r\t";

char16_t code_unit(const char* escape) {
  uint16_t unit = 0;
  std::from_chars(escape + 2, escape + 6, unit, 16);
  return unit;
}

}  // namespace

void JsonSyntax::fail(const char* p, std::string_view expected) const {
  if (p >= end_) throw OutOfInput();
  if (*p == '\0') fail_encoding();
  if (*p == '\n' || *p == '\r') throw SyntaxFault{"the line is cut off inside a value. Restore or remove that line."};
  const char* stop = is_ascii(*p) ? p + 1 : skip_utf8(p, end_);
  throw SyntaxFault{"this is not valid JSON: expected " + std::string(expected) + " but found " + quote({p, stop}) +
                    (*p == '\'' ? ". JSON needs double quotes: in Python, write it with json.dumps."
                                : ". Mend or remove that line.")};
}

void JsonSyntax::check_depth(size_t depth) {
  if (depth < kMaxNesting) return;
  throw SyntaxFault{.cause_and_remedy = "values are nested more than " + std::to_string(kMaxNesting) +
                                        " deep, which is the limit. Flatten or remove that field.",
                    .past_limit = true};
}

const char* JsonSyntax::skip_escape(const char* p) const {
  if (p[1] != 'u') {
    if (!kEscapes.contains(p[1])) fail(p + 1, "an escape such as \\n");
    return p + 2;
  }
  uint16_t unit = 0;
  const char* after = std::from_chars(p + 2, p + 6, unit, 16).ptr;
  if (after != p + 6) fail(after, "four hexadecimal digits");
  return after;
}

const char* JsonSyntax::skip_any_string(const char* p) const {
  for (++p;;) {
    p = find_special(p, '"', '\\');
    if (*p == '"') return p + 1;
    if (*p != '\\' && is_ascii(*p)) fail(p, "a closing quote");
    p = *p == '\\' ? skip_escape(p) : skip_utf8(p, end_);
  }
}

const char* JsonSyntax::decode_string(const char* p, std::string_view& text, std::string& scratch) const {
  const char* after = skip_any_string(p);
  const char* last = after - 1;
  scratch.clear();
  for (++p; p != last;) {
    if (*p != '\\') {
      const char* stop = std::find(p, last, '\\');
      scratch.append(p, stop);
      p = stop;
    } else if (p[1] != 'u') {
      scratch += kEscaped[kEscapes.find(p[1])];
      p += 2;
    } else {
      std::u16string units;
      for (; p[0] == '\\' && p[1] == 'u'; p += 6) units += code_unit(p);
      try {
        scratch += utf8::utf16to8(units);
      } catch (const utf8::exception&) {
        throw SyntaxFault{"a string holds half of a \\u surrogate pair. Mend or remove that line."};
      }
    }
  }
  text = scratch;
  return after;
}

const char* JsonSyntax::skip_digits(const char* p) const {
  if (!is_digit(*p)) fail(p, "a digit");
  while (is_digit(*p)) ++p;
  return p;
}

const char* JsonSyntax::skip_scalar(const char* p) const {
  const char* digits = *p == '-' ? p + 1 : p;
  if (is_digit(*digits)) {
    p = *digits == '0' ? digits + 1 : skip_digits(digits);
    if (*p == '.') p = skip_digits(p + 1);
    if (*p == 'e' || *p == 'E') p = skip_digits(p[1] == '-' || p[1] == '+' ? p + 2 : p + 1);
    return p;
  }
  if (load<uint32_t>(p) == load<uint32_t>("true") || load<uint32_t>(p) == load<uint32_t>("null")) return p + 4;
  if (*p == 'f' && load<uint32_t>(p + 1) == load<uint32_t>("alse")) return p + 5;
  constexpr std::array<std::string_view, 6> kWords{"null", "true", "false", "NaN", "Infinity", "-Infinity"};
  const std::string_view rest(p, end_);
  for (const std::string_view word : kWords) {
    if (rest.starts_with(word)) return p + word.size();
    if (word.starts_with(rest)) throw OutOfInput();
  }
  fail(p, "a value");
}

[[gnu::always_inline]] inline bool JsonSyntax::next_item(const char*& p, bool is_first, char closer) {
  p = skip_space(is_first ? p + 1 : p);
  if (*p == closer) {
    ++p;
    return false;
  }
  if (is_first) return true;
  if (*p != ',') fail(p, closer == '}' ? "a comma or }" : "a comma or ]");
  p = skip_space(p + 1);
  return true;
}

[[gnu::always_inline]] inline const char* JsonSyntax::skip_colon(const char* p) {
  p = skip_space(p);
  if (*p != ':') fail(p, "a colon");
  return skip_space(p + 1);
}

bool JsonSyntax::next_element(const char*& p, bool is_first) { return next_item(p, is_first, ']'); }

bool JsonSyntax::next_member(const char*& p, bool is_first, std::string_view& key, std::string& scratch) {
  if (!next_item(p, is_first, '}')) return false;
  if (*p != '"') fail(p, "a name in double quotes");
  p = skip_colon(read_string(p, key, scratch));
  return true;
}

// A loop and not a recursion, since unused nested fields can be most of a log.
const char* JsonSyntax::skip_value(const char* p, size_t depth) {
  static_assert(kMaxNesting <= 64);
  uint64_t in_object = 0;  // a bit for each open bracket, the innermost lowest
  size_t open = 0;
  for (;;) {
    bool is_first = *p == '{' || *p == '[';
    if (is_first) {
      if (depth + open++ >= kMaxNesting) check_depth(kMaxNesting);
      in_object = (in_object << 1U) | (*p == '{' ? 1U : 0U);
    } else {
      p = *p == '"' ? skip_string(p) : skip_scalar(p);
    }
    for (; open > 0 && !next_item(p, is_first, (in_object & 1U) != 0 ? '}' : ']'); is_first = false) {
      in_object >>= 1U;
      --open;
    }
    if (open == 0) return p;
    if ((in_object & 1U) == 0) continue;
    if (*p != '"') fail(p, "a name in double quotes");
    p = skip_colon(skip_string(p));
  }
}

}  // namespace shadowgate

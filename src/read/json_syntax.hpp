#pragma once

#include <string>
#include <string_view>

#include "read/bytes.hpp"

namespace shadowgate {

// The grammar of RFC 8259, plus the bare NaN and Infinity that Python writes. Each function takes a position in
// padded text and returns the position after what it read. It throws SyntaxFault, or OutOfInput at the end.
class JsonSyntax {
 public:
  explicit JsonSyntax(const char* end, uint64_t line = 1) : end_(end), line_(line) {}

  [[nodiscard]] const char* end() const { return end_; }
  [[nodiscard]] uint64_t line() const { return line_; }
  void set_line(uint64_t line) { line_ = line; }

  [[gnu::always_inline]] const char* skip_space(const char* p) {
    if (*p > ' ') return p;
    while (*p == ' ' || *p == '\n' || *p == '\r' || *p == '\t') {
      // A lone carriage return ends a line too.
      line_ += static_cast<uint64_t>(*p == '\n' || (*p == '\r' && p[1] != '\n' && p + 1 != end_));
      ++p;
    }
    return p;
  }

  const char* skip_value(const char* p, size_t depth = 0);
  [[gnu::always_inline]] const char* skip_string(const char* p) const {
    const char* stop = find_special(p + 1, '"', '\\');
    return *stop == '"' ? stop + 1 : skip_any_string(p);
  }
  // A number, true, false or null.
  const char* skip_scalar(const char* p) const;

  // `text` is the decoded string, which lies in the input or, if it has escapes, in `scratch`.
  const char* read_string(const char* p, std::string_view& text, std::string& scratch) const {
    const char* stop = find_special(p + 1, '"', '\\');
    if (*stop != '"') return decode_string(p, text, scratch);
    text = {p + 1, stop};
    return stop + 1;
  }

  // From the opening brace or the end of a value, to the start of the next value. False once the object ends.
  bool next_member(const char*& p, bool is_first, std::string_view& key, std::string& scratch);
  // The same for an array.
  bool next_element(const char*& p, bool is_first);

  [[noreturn]] void fail(const char* p, std::string_view expected) const;
  static void check_depth(size_t depth);

 private:
  const char* skip_any_string(const char* p) const;
  const char* skip_escape(const char* p) const;
  const char* skip_digits(const char* p) const;
  const char* decode_string(const char* p, std::string_view& text, std::string& scratch) const;
  const char* skip_colon(const char* p);
  bool next_item(const char*& p, bool is_first, char closer);

  const char* end_;
  uint64_t line_;
};

}  // namespace shadowgate

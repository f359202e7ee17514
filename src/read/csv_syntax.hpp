#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "read/bytes.hpp"

namespace shadowgate {

// The cells of RFC 4180, with any separator and any kind of line break, in padded text.
// It throws SyntaxFault, or OutOfInput at the end.
class CsvSyntax {
 public:
  CsvSyntax(const char* end, char separator) : end_(end), separator_(separator) {}

  [[nodiscard]] const char* end() const { return end_; }
  void set_end(const char* end) { end_ = end; }
  [[nodiscard]] uint64_t line() const { return line_; }
  void set_line(uint64_t line) { line_ = line; }
  [[nodiscard]] char separator() const { return separator_; }

  // Spark writes a quote inside quotes as \" and not as "". False if that is already assumed.
  bool try_backslash_escapes() { return !std::exchange(backslash_escapes_, true); }

  static bool ends_cell(char c, char separator) { return c == separator || c == '\n' || c == '\r'; }
  [[nodiscard]] bool ends_cell(char c) const { return ends_cell(c, separator_); }

  // Returns the separator or line break after the cell. The text lasts until the next call.
  const char* read_cell(const char* p, std::string_view& text) {
    const char* stop = find_special(p, separator_, '"');
    if (!ends_cell(*stop)) [[unlikely]] {
      return read_unusual_cell(p, text);
    }
    text = {p, stop};
    return stop;
  }

  const char* skip_line_break(const char* p) {
    if (*p == '\r' && p + 1 == end_) throw OutOfInput();
    ++line_;
    return p + (p[0] == '\r' && p[1] == '\n' ? 2 : 1);
  }

  // The trimmed cells of one line.
  std::vector<std::string> read_record(const char*& p);

 private:
  const char* read_unusual_cell(const char* p, std::string_view& text);
  const char* read_quoted(const char* p);
  const char* skip_character(const char* p) const;

  const char* end_;
  char separator_;
  bool backslash_escapes_ = false;
  uint64_t line_ = 1;
  std::string unquoted_;
};

}  // namespace shadowgate

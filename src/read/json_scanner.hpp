#pragma once

#include "read/json_values.hpp"
#include "read/scanner.hpp"

namespace shadowgate {

// Reads a JSON array of rows, JSON Lines, or one object that holds a table.
class JsonScanner : public Scanner {
 public:
  using Scanner::Scanner;

  const char* scan(const char* p, const char* end, bool is_last) override;

 private:
  enum class State : uint8_t { start, in_array, between_rows };

  const char* read_next(JsonValues& json, const char* p, bool is_last);
  const char* read_row(JsonValues& json, const char* p, uint64_t place);
  [[noreturn]] void fail(const SyntaxFault& fault, uint64_t line) const;

  State state_ = State::start;
  uint64_t row_line_ = 1;
  uint64_t array_rows_ = 0;
  bool array_is_new_ = false;
};

}  // namespace shadowgate

#pragma once

#include "read/table_builder.hpp"

namespace shadowgate {

// Reads the rows of one file of one format.
class Scanner {
 public:
  explicit Scanner(TableBuilder& table, uint64_t first_line = 1) : table_(&table), line_(first_line) {}
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;
  virtual ~Scanner() = default;

  // Reads the whole rows in the padded text, and returns where the rest starts. The last text ends in a line break.
  virtual const char* scan(const char* p, const char* end, bool is_last) = 0;
  // The line on which that rest starts.
  [[nodiscard]] uint64_t line() const { return line_; }

 protected:
  TableBuilder* table_;
  uint64_t line_;
};

}  // namespace shadowgate

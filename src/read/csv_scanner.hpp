#pragma once

#include <optional>

#include "read/csv_header.hpp"
#include "read/csv_syntax.hpp"
#include "read/scanner.hpp"

namespace shadowgate {

// Reads text with a header and separated cells.
class CsvScanner : public Scanner {
 public:
  using Scanner::Scanner;

  const char* scan(const char* p, const char* end, bool is_last) override;

 private:
  void start(std::string_view head);
  const char* read_row(const char* p);
  const char* read_text_cell(const char* p, Node& node, bool& is_filled);
  const char* skip_record(const char* p);
  [[noreturn]] void fail_short_row(size_t cells) const;
  const char* skip_extra_cells(const char* p);
  [[nodiscard]] bool repeats_header(const char* p) const;

  std::optional<CsvHeader> header_;
  CsvSyntax syntax_{nullptr, ','};
  std::vector<Node*> columns_;
  size_t named_columns_ = 0;
};

}  // namespace shadowgate

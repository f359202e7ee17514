#include "read/csv_scanner.hpp"

#include "base/text.hpp"
#include "read/json_values.hpp"
#include "table/spelling.hpp"

namespace shadowgate {

void CsvScanner::start(std::string_view head) {
  header_ = find_csv_header(*table_, head);
  syntax_ = CsvSyntax(nullptr, header_->separator);
  for (const std::string& name : header_->names) {
    columns_.push_back(&table_->fields().field(name));
    if (!name.empty()) named_columns_ = columns_.size();
  }
  if (columns_.empty()) columns_.push_back(&table_->fields().field(""));
  line_ = header_->rows_line;
}

const char* CsvScanner::scan(const char* p, const char* end, bool is_last) {
  const std::string_view head = header_ || p == end ? "" : csv_head({p, end}, is_last);
  if (!header_ && head.empty()) return p;
  for (;;) {
    SyntaxFault fault{"a quote is never closed, or the text was cut off. Close the quote, or export it again."};
    try {
      if (!header_) {
        start(head);
        // NOLINTNEXTLINE(bugprone-unchecked-optional-access): start() sets it or throws.
        p += header_->rows_start;
      }
      syntax_.set_end(end);
      syntax_.set_line(line_);
      for (; p != end && !table_->is_full(); line_ = syntax_.line()) p = read_row(p);
      return p;
    } catch (const OutOfInput&) {
      table_->undo_row();
      if (!is_last) return p;
    } catch (const SyntaxFault& thrown) {
      table_->undo_row();
      fault = thrown;
    }
    // The whole line tells whether Spark's escapes could be the cause.
    const std::string_view rest(p, header_ ? end : p);
    const size_t line_end = rest.find_first_of("\r\n");
    if (header_ && !is_last && line_end == std::string_view::npos) return p;
    const bool has_escape = rest.substr(0, line_end).contains("\\\"");
    if (!has_escape || !syntax_.try_backslash_escapes()) table_->fail(fault, table_->places().at(line_));
  }
}

// As in files joined with cat, where each may bring its byte order mark.
[[gnu::noinline]] bool CsvScanner::repeats_header(const char* p) const {
  std::string_view rest(p, syntax_.end());
  if (!is_ascii(*p) && rest.starts_with(kByteOrderMark) && rest.size() > kByteOrderMark.size())
    rest.remove_prefix(kByteOrderMark.size());
  const std::string& header = header_->text;  // NOLINT(bugprone-unchecked-optional-access): set before any row
  return rest.front() == header[0] && rest.starts_with(header) &&
         trim(rest.substr(0, rest.find_first_of("\r\n"))) == header;
}

[[gnu::noinline]] const char* CsvScanner::skip_record(const char* p) {
  syntax_.read_record(p);
  return p;
}

[[gnu::noinline]] const char* CsvScanner::read_row(const char* p) {
  if (!is_digit(*p) && repeats_header(p)) [[unlikely]] {
    return skip_record(p);
  }
  const char separator = syntax_.separator();
  // Where semicolons separate cells, "1.234" may be a thousand and more. The rest of its column will tell.
  const unsigned doubtful_decimals = separator == ';' ? 3 : UINT32_MAX;
  const std::span<Node* const> columns = columns_;
  TableBuilder& table = *table_;
  bool is_filled = false;
  size_t cells = 0;
  for (;; ++p) {
    Node& node = *columns[cells++];
    const char* after = nullptr;
    if (node.sink != nullptr && !node.opens_numbers) {
      const ShortNumber number(p);
      if (number && CsvSyntax::ends_cell(*number.end(), separator) && number.decimals() != doubtful_decimals &&
          table.put(*node.sink, number)) {
        after = number.end();
        is_filled = true;
      }
    } else if (is_filled && !node.is_read()) {
      const char* stop = find_special(p, separator, '"');
      if (CsvSyntax::ends_cell(*stop, separator)) after = stop;
    }
    if (after == nullptr) {
      bool has_text = is_filled;  // so that is_filled itself can stay in a register
      after = read_text_cell(p, node, has_text);
      is_filled = has_text;
    }
    p = after;
    if (*p != separator) break;
    if (cells == columns.size()) {
      p = skip_extra_cells(p);
      break;
    }
  }
  p = syntax_.skip_line_break(p);
  if (!is_filled) return p;
  if (cells < named_columns_) fail_short_row(cells);
  table_->end_row(line_);
  return p;
}

[[gnu::noinline]] void CsvScanner::fail_short_row(size_t cells) const {
  throw SyntaxFault{"the row has " + format_count(static_cast<double>(cells), "cell") + " but the header has " +
                    std::to_string(named_columns_) + ". If it was cut off or is a footer, remove it."};
}

[[gnu::noinline]] const char* CsvScanner::read_text_cell(const char* p, Node& node, bool& is_filled) {
  std::string_view text;
  const char* after = syntax_.read_cell(p, text);
  // A file of one column writes a missing value as "", to tell it from an empty line.
  if (!is_filled) is_filled = !trim(text).empty() || (*p == '"' && columns_.size() == 1);
  if (!node.is_read()) return after;
  const bool is_doubtful = syntax_.separator() == ';' && node.sink != nullptr &&
                           node.sink->kind != ReadPlan::Kind::id && parse_grouped_number(trim(text), ',') &&
                           parse_number(trim(text));
  if (is_doubtful) {
    table_->put(*node.sink, node.sink->field.texts->intern(trim(text)));
  } else {
    read_text(*table_, node, text);
  }
  return after;
}

[[gnu::noinline]] const char* CsvScanner::skip_extra_cells(const char* p) {
  while (*p == syntax_.separator()) {
    std::string_view text;
    p = syntax_.read_cell(p + 1, text);
    if (trim(text).empty()) continue;
    throw SyntaxFault{"the row has more cells than the header's " + std::to_string(columns_.size()) +
                      ", starting with " + quote(text) + ". Put quotes around values that hold the separator."};
  }
  return p;
}

}  // namespace shadowgate

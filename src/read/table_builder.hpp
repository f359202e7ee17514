#pragma once

#include <string>
#include <utility>
#include <vector>

#include "read/field_tree.hpp"
#include "read/short_number.hpp"

namespace shadowgate {

// Fields that hold for every row of a file, from folder names such as "model=shadow".
using Constants = std::vector<std::pair<std::string, std::string>>;

// The one way into a Table, for every format. A reader puts the values of a row, in any order, then ends the row.
class TableBuilder {
 public:
  TableBuilder(std::string key, std::string name, ReadPlan plan);

  FieldTree& fields() { return fields_; }
  Places& places() { return table_.places; }
  [[nodiscard]] size_t rows() const { return rows_; }
  [[nodiscard]] bool is_preview() const { return fields_.is_preview(); }
  [[nodiscard]] bool is_full() const { return rows_ >= fields_.most_rows(); }

  void start_file(std::string name, Constants constants);

  void put(Sink& sink, Cell cell) {
    if (sink.cells.size() == position_ || catch_up(sink, cell)) sink.cells.push(cell);
  }

  // False if the number has to be kept as text.
  [[gnu::always_inline]] bool put(Sink& sink, const ShortNumber& number) {
    if (number.decimals() != 0 && sink.kind == ReadPlan::Kind::id) return false;
    put_decimal(sink, number.digits(), number.decimals());
    return true;
  }

  [[gnu::always_inline]] void put_decimal(Sink& sink, uint64_t digits, unsigned decimals) {
    if (sink.cells.size() == position_ || catch_up(sink, ColumnWriter::decimal(digits, decimals))) [[likely]] {
      sink.cells.push_decimal(digits, decimals);
    }
  }

  // Trims the text, and stores it as a number if that loses nothing.
  void put_text(Sink& sink, std::string_view text);

  // Sends the values that follow to that element of the row's batch.
  void seek_element(size_t index) { position_ = rows_ + index; }
  void end_batch(const Node& node, size_t elements);

  [[gnu::always_inline]] void end_row(uint64_t line) {
    if (needs_care_) [[unlikely]] {
      end_row_with_care(line);
      return;
    }
    table_.places.add(static_cast<Row>(rows_), line);
    position_ = ++rows_;
  }

  // Forgets the row that is being read.
  void undo_row();
  void check_size() const;

  [[noreturn]] void fail(const SyntaxFault& fault, Location place) const;

  Table finish() &&;

 private:
  // Pads a column that earlier rows left out. False if this row has already given it the same value.
  bool catch_up(Sink& sink, Cell cell) const;
  void end_row_with_care(uint64_t line);

  FieldTree fields_;
  Table table_;
  size_t rows_ = 0;
  size_t position_ = 0;
  bool needs_care_ = true;
  Constants constants_;
  bool has_batches_;
  const Node* batch_ = nullptr;
  size_t batch_size_ = 0;
  ColumnWriter batch_index_;
};

}  // namespace shadowgate

#include "read/column_batch.hpp"

#include <utf8.h>

#include <cmath>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "read/json_values.hpp"

namespace shadowgate {
namespace {

using Type = BatchColumn::Type;

[[noreturn]] void fail_damaged() {
  throw SyntaxFault{"the Parquet file is damaged: a column has too few values. Copy or export it again."};
}

bool is_utf8(std::string_view text) {
  char all = 0;
  for (const char c : text) all = static_cast<char>(all | c);
  return is_ascii(all) || utf8::is_valid(text);
}

class ColumnCursor {
 public:
  ColumnCursor(TableBuilder& table, BatchColumn& column, size_t rows)
      : table_(&table), node_(&table.fields().field(column.name)), type_(column.type), count_(column.values) {
    const size_t size = column.bytes.size();
    if (column.has_picks && rows > size / sizeof(int32_t)) fail_damaged();
    column.bytes.append(kPadding, '\0');
    picks_ = column.has_picks ? column.bytes.data() : nullptr;
    values_ = column.bytes.data() + (column.has_picks ? rows * sizeof(int32_t) : 0);
    end_ = column.bytes.data() + size;
    const size_t least_width = type_ == Type::int32 || type_ == Type::float32 || type_ == Type::text ? 4 : 8;
    if (count_ > static_cast<size_t>(end_ - values_) / least_width) fail_damaged();
    if (type_ == Type::mixed) next_json_ = values_ + (count_ * sizeof(double));
    if (type_ == Type::text) find_texts();
  }

  [[gnu::always_inline]] void append(Row row) {
    const Row index = picks_ == nullptr ? row : load<Row>(picks_ + (row * sizeof(Row)));
    if (index == kNoRow || !node_->is_read()) return;
    if (index >= count_) fail_damaged();
    switch (type_) {
      case Type::int32: append_integer(at<int32_t>(index)); break;
      case Type::int64: append_integer(at<int64_t>(index)); break;
      case Type::text: append_text(texts_[index]); break;
      default: append_number(type_ == Type::float32 ? at<float>(index) : at<double>(index));
    }
  }

 private:
  template <class T>
  [[nodiscard]] T at(Row index) const {
    return load<T>(values_ + (index * sizeof(T)));
  }

  // Where a number can go as it is.
  [[nodiscard]] Sink* sink() const { return node_->opens_numbers ? nullptr : node_->sink; }

  void find_texts() {
    texts_.reserve(count_);
    const char* p = values_;
    for_each_row(count_, [&](Row) {
      const auto size = load<uint32_t>(p);
      if (uint64_t{size} + sizeof size > static_cast<uint64_t>(end_ - p)) fail_damaged();
      p += sizeof size + texts_.emplace_back(p + sizeof size, size).size();
    });
  }

  [[gnu::always_inline]] void append_integer(int64_t value) {
    // NOLINTNEXTLINE(readability-inconsistent-ifelse-braces): the attribute hides the brace from it.
    if (sink() != nullptr && value >= 0 && value <= static_cast<int64_t>(kMaxExactInteger)) [[likely]] {
      table_->put_decimal(*sink(), static_cast<uint64_t>(value), 0);
    } else {
      append_as_text(value);
    }
  }

  [[gnu::always_inline]] void append_number(double value) {
    if (type_ == Type::mixed && value == HUGE_VAL) {
      append_json();
    } else if (sink() != nullptr && (sink()->kind != ReadPlan::Kind::id || value == std::trunc(value))) {
      table_->put(*sink(), Cell::of_number(value));
    } else if (!std::isnan(value)) {
      append_as_text(value);
    }
  }

  [[gnu::noinline]] void append_as_text(int64_t value) { read_text(*table_, *node_, std::to_string(value)); }
  [[gnu::noinline]] void append_as_text(double value) { read_text(*table_, *node_, format_exact(value)); }

  [[gnu::noinline]] void append_text(std::string_view text) {
    if (!is_utf8(text)) throw SyntaxFault{"the text in " + quote(node_->path) + " is not UTF-8. Export it again."};
    read_text(*table_, *node_, text);
  }

  // Each element follows the opening bracket or a comma.
  [[gnu::noinline]] void append_json() {
    if (end_ - next_json_ < 2) fail_damaged();
    try {
      next_json_ = JsonValues(*table_, end_).read_value(next_json_ + 1, *node_);
    } catch (const OutOfInput&) {
      fail_damaged();
    }
  }

  TableBuilder* table_;
  Node* node_;
  Type type_;
  size_t count_;
  const char* picks_ = nullptr;
  const char* values_ = nullptr;
  const char* end_ = nullptr;
  const char* next_json_ = nullptr;
  std::vector<std::string_view> texts_;
};

}  // namespace

bool wants_column(TableBuilder& table, std::string_view name) {
  try {
    return table.fields().field(name).is_read();
  } catch (const SyntaxFault& fault) {
    table.fail(fault, table.places().at(0));
  }
}

void append_batch(TableBuilder& table, std::span<BatchColumn> columns, size_t rows, uint64_t first_row) {
  table.places().count_rows();
  uint64_t place = first_row;
  try {
    std::vector<ColumnCursor> cursors;
    for (BatchColumn& column : columns) cursors.emplace_back(table, column, rows);
    for_each_block(rows, 1024, [&](Row first, Row count) {
      for (Row row = first; row < first + count; ++row) {
        for (ColumnCursor& cursor : cursors) cursor.append(row);
        table.end_row(place++);
      }
    });
  } catch (const SyntaxFault& fault) {
    table.fail(fault, table.places().at(place));
  }
  table.check_size();
}

}  // namespace shadowgate

#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "base/rows.hpp"
#include "table/column_writer.hpp"

namespace shadowgate {

// A value of a column, and the first row that holds it.
struct Occurrence {
  Cell cell;
  Row row = kNoRow;
};

// Which row of a source each row of a result comes from, or kNoRow. Rows that stay in place cost no memory.
class RowMap {
 public:
  RowMap() = default;
  explicit RowMap(size_t rows_in_place) : size_(rows_in_place) {}
  explicit RowMap(std::vector<Row> rows)
      : size_(rows.size()), rows_(std::make_shared<const std::vector<Row>>(std::move(rows))) {}

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] bool in_place() const { return !rows_; }
  Row operator[](Row row) const { return rows_ ? (*rows_)[row] : row; }

  [[nodiscard]] const std::vector<Row>& moved_rows() const { return *rows_; }

  // The rows of this map that `picks` points to.
  [[nodiscard]] RowMap pick(const RowMap& picks) const;
  // With kNoRow added up to that size.
  [[nodiscard]] RowMap padded(size_t size) const;
  // For each of so many rows of the source, where it is in this map. None if one is there twice.
  [[nodiscard]] std::optional<RowMap> inverse(size_t source_rows) const;

  template <class Keep>
  [[nodiscard]] RowMap filter(Keep keep) const {
    std::vector<Row> kept;
    for_each_row(size_, [&](Row row) {
      if (keep((*this)[row])) kept.push_back((*this)[row]);
    });
    return kept.size() == size_ ? *this : RowMap(std::move(kept));
  }

 private:
  size_t size_ = 0;
  std::shared_ptr<const std::vector<Row>> rows_;
};

// Finished cells, shared between copies. A default Column is one that the logs do not have: every row is missing.
class Column {
 public:
  Column() = default;
  explicit Column(ColumnWriter cells);

  template <class CellAt>
  static Column generate(size_t rows, CellAt cell_at) {
    ColumnWriter writer;
    for_each_row(rows, [&](Row row) { writer.push(cell_at(row)); });
    return Column(std::move(writer));
  }

  explicit operator bool() const { return static_cast<bool>(store_); }
  [[nodiscard]] size_t size() const { return store_ ? store_->cells.size() : 0; }

  [[gnu::always_inline]] Cell operator[](Row row) const { return store_ ? store_->cells.at(row, *palette_) : Cell(); }
  [[nodiscard]] double number(Row row) const { return (*this)[row].number(); }
  [[nodiscard]] double number_or(Row row, double absent) const { return store_ ? number(row) : absent; }

  void read(std::span<const Row> rows, Cell* cells) const { store_->cells.read(rows, *palette_, cells); }

  // Calls body(row, cell of each column). Decoding a block at a time is several times faster than indexing.
  template <class Body, class... Columns>
  static void scan(size_t rows, Body body, const Columns&... columns) {
    constexpr Row kBlock = 256;
    std::array<std::array<Cell, kBlock>, sizeof...(Columns)> blocks;
    for_each_block(rows, kBlock, [&](Row first, Row count) {
      [&]<size_t... kIndex>(std::index_sequence<kIndex...>) {
        (columns.read(first, count, blocks[kIndex].data()), ...);
        for (Row i = 0; i < count; ++i) body(first + i, blocks[kIndex][i]...);
      }(std::index_sequence_for<Columns...>());
    });
  }

  // The first row whose value, missing included, passes the test. The test may see a repeated value only once.
  template <class Test>
  [[nodiscard]] Row find(Test test) const {
    Row found = kNoRow;
    for_each_value([&](Row row, Cell cell) {
      if (test(cell) && found == kNoRow) found = row;
    });
    return found;
  }

  template <class Test>
  [[nodiscard]] bool any(Test test) const {
    return find(test) != kNoRow;
  }
  [[nodiscard]] bool has_values() const;
  [[nodiscard]] bool has_missing() const;

  enum class Among : uint8_t { all_values, non_numbers };

  // The different values, in order of appearance and without missing. It stops at `most`.
  [[nodiscard]] std::vector<Occurrence> distinct(Among among = Among::all_values, size_t most = SIZE_MAX) const;

  // A column with each value replaced by `translate`, which is asked once for each different one.
  [[nodiscard]] Column translated(Among among, const std::function<Cell(Occurrence)>& translate) const;

  [[nodiscard]] Column gather(const RowMap& rows) const;

  // The bytes of a cell; zero if the logs lack the column. Four hold no negative, infinite or nested value.
  [[nodiscard]] size_t width() const { return store_ ? store_->cells.width() : 0; }
  // For a parcel, and so only for a column as it was read.
  void list_buffers(std::vector<std::span<char>>& buffers) const {
    if (store_) store_->cells.list_buffers(buffers);
  }

  // Whether both hold the same cells.
  bool operator==(const Column& other) const;

 private:
  struct Store {
    ColumnWriter cells;
    std::optional<std::vector<Row>> first_rows;  // filled on first use
  };

  [[nodiscard]] bool is_coded() const { return store_ && store_->cells.width() == 1; }
  // Of each value, if all have small codes. Otherwise it is empty.
  [[nodiscard]] const std::vector<Row>& first_rows() const;

  void read(Row first, Row count, Cell* cells) const {
    if (store_) store_->cells.read(first, count, *palette_, cells);
  }

  template <class Visit>
  void for_each_value(Visit visit) const {
    if (!store_) return;
    if (first_rows().empty()) scan(size(), visit, *this);
    for (const Row row : first_rows()) visit(row, (*this)[row]);
  }

  std::shared_ptr<Store> store_;
  std::shared_ptr<const ColumnWriter::Palette> palette_;  // the meaning of one-byte cells
};

}  // namespace shadowgate

#pragma once

#include "read/column_batch.hpp"
#include "read/log_reader.hpp"

namespace shadowgate {

// The way into a log that is open, for text or for batches of columns. It must not outlast the reader.
// The room that it gives lasts until the next call. `commit` and `append_rows` say whether a preview has all its rows.
class LogFeed {
 public:
  explicit LogFeed(LogReader& reader) : reader_(&reader) {}

  void start_file(std::string name, Constants constants) { reader_->start_file(std::move(name), std::move(constants)); }

  std::span<char> reserve(size_t bytes) { return reader_->reserve(bytes); }
  bool commit(size_t bytes) {
    reader_->commit(bytes);
    return reader_->builder().is_full();
  }

  bool wants(const std::string& column) { return wants_column(reader_->builder(), column); }
  std::span<char> add_column(BatchColumn column, size_t bytes) {
    column.bytes = padded_zeros(bytes);
    return batch_.emplace_back(std::move(column)).bytes;
  }
  bool append_rows(size_t rows, size_t rows_before) {
    std::vector<BatchColumn> columns = std::exchange(batch_, {});
    append_batch(reader_->builder(), columns, rows, rows_before + 1);
    return reader_->builder().is_full();
  }

 private:
  LogReader* reader_;
  std::vector<BatchColumn> batch_;
};

}  // namespace shadowgate

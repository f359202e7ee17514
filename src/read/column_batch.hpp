#pragma once

#include <span>
#include <string>

#include "read/table_builder.hpp"

namespace shadowgate {

// One column of rows that were taken apart elsewhere, as a Parquet row group or an array of objects is.
struct BatchColumn {
  // How the values lie in the bytes. All but the last are Parquet's plain encodings.
  enum class Type : uint8_t {
    int32,
    int64,
    float32,
    float64,
    text,  // each after its size, in four bytes
    mixed  // doubles, then a JSON array with an element for each that is infinite
  };

  std::string name;
  Type type = Type::mixed;
  // If so, the values come after an int32 for each row, which is the index of its value or -1.
  bool has_picks = false;
  size_t values = 0;
  std::string bytes;
};

// Whether a column of this name is read. It is then among the names seen, either way.
bool wants_column(TableBuilder& table, std::string_view name);

// Appends equally long columns. `first_row` counts from one within the file.
void append_batch(TableBuilder& table, std::span<BatchColumn> columns, size_t rows, uint64_t first_row);

}  // namespace shadowgate

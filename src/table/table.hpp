#pragma once

#include <memory>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "table/column.hpp"
#include "table/text_pool.hpp"

namespace shadowgate {

// One field of a log as it was read, before its role gives the values a type.
struct Field {
  std::string name;    // the path, as the log spells it
  std::string member;  // for a part of a score vector: its index or key
  std::string vector;  // and the path of that vector
  size_t depth = 0;    // how many keys and indices lead to it
  Column cells;
  std::shared_ptr<TextPool> texts;
};

// Finds the file and line of a row. Rows mostly follow line by line, so only the jumps are stored.
class Places {
 public:
  void start_file(std::string name) {
    files_.push_back(std::move(name));
    next_line_ = 0;
  }
  // Arrays and Parquet files have no useful lines: their places count rows.
  void count_rows() { by_row_ = true; }

  void add(Row row, uint64_t line) {
    if (line != next_line_) [[unlikely]] {
      jump(row, line);
    }
    next_line_ = line + 1;
  }

  [[nodiscard]] Location of(Row row) const;
  // A place in the file being read.
  [[nodiscard]] Location at(uint64_t line) const;
  [[nodiscard]] const std::string& file() const { return files_.back(); }
  void count_lines() { by_row_ = false; }

  // For a parcel.
  static Places blank(std::vector<std::string> files, size_t jumps);
  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] size_t jumps() const { return jumps_.size(); }
  std::span<char> buffer() { return {reinterpret_cast<char*>(jumps_.data()), jumps_.size() * sizeof(Jump)}; }

 private:
  struct Jump {
    Row row;
    uint32_t file;
    uint64_t line;
    bool by_row;
  };

  void jump(Row row, uint64_t line);

  std::vector<std::string> files_;
  std::vector<Jump> jumps_;
  uint64_t next_line_ = 0;
  bool by_row_ = false;
};

// The fields of one log that the policy needs.
struct Table {
  std::string key;   // in the request, such as "shadow_log"
  std::string name;  // of the file or folder
  size_t rows = 0;
  std::vector<Field> fields;
  std::vector<std::string> names_seen;  // wanted or not, for suggestions
  Column batch_index;                   // if a path has [*]
  Places places;

  // The field of that name, whatever its letter case; one without cells if no row has it.
  [[nodiscard]] Field find(const std::string& wanted) const;
  // The parts of the arrays or objects held under that name.
  [[nodiscard]] std::vector<Field> members(const std::string& wanted) const;

  // The whole log, or one of its rows, and any setting that is to blame.
  [[nodiscard]] Location locate(Row row = kNoRow, const std::string& field = "", const std::string& setting = "") const;
};

// What field names are compared by: "Input Id" is "input_id".
std::string field_key(std::string_view name);

}  // namespace shadowgate

#pragma once

#include "counts/recipe.hpp"
#include "pair/values.hpp"

namespace shadowgate {

bool is_table_of_counts(const Table& table);
bool counts_a_wide_log(const Table& table);

// The columns of a table of counts. Making one checks that it is whole, fits the recipe, and reports no fault.
class CountsTable {
 public:
  CountsTable(const Table& table, const Recipe& recipe, const DataPolicy& data);

  [[nodiscard]] const Table& table() const { return *table_; }

  // All missing if the table lacks it, as when a JSON writer leaves out nulls.
  [[nodiscard]] Field field(const std::string& column) const;
  [[nodiscard]] Column numbers(const std::string& column) const;
  // Whole numbers, in every row.
  [[nodiscard]] Column counts(const std::string& column) const;
  [[nodiscard]] double total(const std::string& column, const RowMap& rows) const;
  // 1 where the column holds that word, and otherwise 0.
  [[nodiscard]] Column is(const std::string& column, std::string_view word) const;
  // One model's means, each within its range although a sum may round.
  [[nodiscard]] Column means(size_t model) const;
  [[nodiscard]] RowMap rows_of_kind(std::string_view kind) const;

  // Whether the query was given that table, and found this role or column in it.
  [[nodiscard]] bool has_source(size_t source) const { return !found_.at(source).empty(); }
  [[nodiscard]] bool has(size_t source, const std::string& role) const;

  [[noreturn]] void fail(const std::string& cause_and_remedy, Row row = kNoRow, const std::string& column = "") const;

 private:
  [[nodiscard]] std::string first_text(const std::string& column) const;
  void check_marker(const Recipe& recipe) const;
  void require_words(const std::string& column, const std::vector<std::string>& allowed) const;

  const Table* table_;
  const DataPolicy* data_;
  std::array<std::string, kSources.size()> found_;
};

}  // namespace shadowgate

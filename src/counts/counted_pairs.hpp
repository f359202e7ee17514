#pragma once

#include "counts/counts_table.hpp"
#include "pair/pairs.hpp"

namespace shadowgate {

// The pairs that a table of counts stands for. It is taken apart into a log for each source, under the policy's own
// field names, so that labels get their meaning from the same code as in raw logs.
class CountedPairs {
 public:
  CountedPairs(const Table& table, const Policy& policy);
  CountedPairs(const CountedPairs&) = delete;
  CountedPairs& operator=(const CountedPairs&) = delete;
  ~CountedPairs() = default;

  [[nodiscard]] const Pairs& pairs() const { return pairs_; }

 private:
  void rebuild_source(size_t source);
  void add_answers(size_t model);
  void add_field(size_t source, const std::string& name, Field field);
  void line_up_sources();
  void account_for_rows();
  void add_ranges();
  [[nodiscard]] std::shared_ptr<const Pairs> side_table(std::string_view kind, Column Answers::* amount) const;

  Policy policy_;
  Recipe recipe_;
  CountsTable counts_;
  RowMap answer_rows_;
  RowMap pair_rows_;  // of those, the ones that a model has
  std::array<Columns, kSources.size()> columns_;
  std::array<Table, kSources.size()> logs_;
  Pairs pairs_;
};

}  // namespace shadowgate

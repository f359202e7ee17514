#pragma once

#include "counts/counts_table.hpp"
#include "estimate/estimate.hpp"

namespace shadowgate {

// The least and the greatest of the values that each row's mean stands for.
struct Ranges {
  Column low;
  Column high;

  [[nodiscard]] bool has_width() const { return low != high; }
};

struct RangedPairs {
  Pairs pairs;
  PerModel<Ranges> ranges;        // of the score, grade or amount, or else of the latency or cost
  PerModel<Ranges> error_ranges;  // for regression: of the prediction minus the outcome

  [[nodiscard]] bool is_rounded() const {
    return std::ranges::any_of(ranges, &Ranges::has_width) || std::ranges::any_of(error_ranges, &Ranges::has_width);
  }
};

// The pairs that a table of counts stands for. It is taken apart into a log for each source, under the policy's own
// field names, so that labels get their meaning from the same code as in raw logs.
class CountedPairs {
 public:
  CountedPairs(const Table& table, const Policy& policy);
  CountedPairs(const CountedPairs&) = delete;
  CountedPairs& operator=(const CountedPairs&) = delete;
  ~CountedPairs() = default;

  [[nodiscard]] size_t table_rows() const { return counts_.table().rows; }
  // The table counts each of these apart.
  [[nodiscard]] const RangedPairs& answers() const { return answers_; }
  [[nodiscard]] const RangedPairs& latencies() const { return latencies_; }
  [[nodiscard]] const RangedPairs& costs() const { return costs_; }
  [[nodiscard]] Source source() const {
    return {&answers_.pairs, &latencies_.pairs, &costs_.pairs, !answers_.is_rounded()};
  }

 private:
  void rebuild_source(size_t source);
  void add_answers(size_t model);
  void add_field(size_t source, const std::string& name, Field field);
  void line_up_sources();
  void account_for_rows();
  void add_ranges();
  void read_side_table(RangedPairs& side, std::string_view kind, Column Answers::* amount) const;

  Policy policy_;
  Recipe recipe_;
  CountsTable counts_;
  RowMap answer_rows_;
  RowMap pair_rows_;  // of those, the ones that a model has
  std::array<Columns, kSources.size()> columns_;
  std::array<Table, kSources.size()> logs_;
  RangedPairs answers_{Pairs(policy_)};
  RangedPairs latencies_{Pairs(policy_)};
  RangedPairs costs_{Pairs(policy_)};
  Pairs& pairs_ = answers_.pairs;
};

}  // namespace shadowgate

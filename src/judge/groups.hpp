#pragma once

#include "stats/sample.hpp"

namespace shadowgate {

inline constexpr size_t kMostUncutNumbers = 10;

// The rows of one value of a segment or protected field.
struct Group {
  std::string value;
  Subset rows;  // the pairs
  Subset lost;  // the requests that only production has
};

struct Grouping {
  std::string field;
  std::vector<Group> groups;
  bool is_protected = false;
};

// Splits the pairs by each segment and protected field. A missing value is a group of its own, and a numeric field
// with more than ten values is cut into quintiles.
std::vector<Grouping> group_pairs(const Pairs& pairs);

inline Subset as_subset(std::vector<Row> rows) { return std::make_shared<const std::vector<Row>>(std::move(rows)); }

template <class Keep>
Subset subset_where(const Pairs& pairs, Keep keep) {
  std::vector<Row> rows;
  for_each_row(pairs.size(), [&](Row row) {
    if (keep(row)) rows.push_back(row);
  });
  return as_subset(std::move(rows));
}

// A field as a few named groups.
struct Binned {
  Column codes;  // an index into names, for every row
  std::vector<std::string> names;
};
// Empty if the field has more than `most` groups.
Binned bin_attribute(const Pairs& pairs, const Column& cells, size_t most);

}  // namespace shadowgate

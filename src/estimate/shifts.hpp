#pragma once

#include "pair/pairs.hpp"

namespace shadowgate {

// How the mean of a term differs between the models, on some rows. It takes one pass, and no resampling.
struct Shift {
  double rows = 0;
  double mass = 0;
  PerModel<double> totals{};
  double squares = 0;    // of each row's or cluster's difference
  double differing = 0;  // rows

  [[nodiscard]] double mean(size_t model) const { return totals[model] / mass; }
  [[nodiscard]] double rise() const { return (totals[kShadow] - totals[kProduction]) / mass; }
  // The rise in standard errors, as if the true one were zero. The sum is self-normalised, so neither few rows nor
  // a few wild ones can make it large (Efron 1969).
  [[nodiscard]] double z() const { return squares > 0 ? rise() * mass / std::sqrt(squares) : 0; }
  // With `sign` times another's sums added.
  [[nodiscard]] Shift plus(const Shift& other, double sign = 1) const;
};

// Sums a Shift for each of several places. It heeds clusters, but not blocks of time: a harm would make those, and
// then hide among so few.
class Shifts {
 public:
  struct Rules {
    double largest_term = 1;
    bool weighs = true;
  };

  Shifts(const Pairs& pairs, size_t places, Rules rules);

  // A row with an unknown term is left out.
  void add(size_t place, Row row, double before, double after);
  std::vector<Shift> finish() &&;

 private:
  struct InCluster {
    size_t place;
    double difference;
  };

  const Pairs* pairs_;
  Column weights_;
  Column clusters_;
  // Adding and subtracting these rounds a term so that its sums are exact, in any order of the rows.
  double mass_grid_;
  double term_grid_;
  std::vector<Shift> shifts_;
  ankerl::unordered_dense::map<uint64_t, InCluster, QuickHash> in_clusters_;
};

// Of term(model, row), over the rows that both models answered.
template <class Term>
Shift shift_of(const Pairs& pairs, Shifts::Rules rules, Term term) {
  Shifts shifts(pairs, 1, rules);
  for_each_row(pairs.size(), [&](Row row) {
    if (pairs.both_answered(row)) shifts.add(0, row, term(kProduction, row), term(kShadow, row));
  });
  return std::move(shifts).finish()[0];
}

// The greatest absolute value in the columns, or zero.
double largest_in(std::initializer_list<Column> columns);

}  // namespace shadowgate

#include "estimate/shifts.hpp"

namespace shadowgate {
namespace {

double grid_for(double greatest_sum) { return std::ldexp(6.0, std::ilogb(std::clamp(greatest_sum, 1e-300, 1e300))); }

}  // namespace

Shift Shift::plus(const Shift& other, double sign) const {
  return {.rows = rows + (sign * other.rows),
          .mass = mass + (sign * other.mass),
          .totals = {totals[0] + (sign * other.totals[0]), totals[1] + (sign * other.totals[1])},
          .squares = squares + (sign * other.squares),
          .differing = differing + (sign * other.differing)};
}

Shifts::Shifts(const Pairs& pairs, size_t places, Rules rules)
    : pairs_(&pairs),
      weights_(rules.weighs ? pairs.weight : Column()),
      clusters_(pairs.clustering == Clustering::by_time ? Column() : pairs.cluster),
      shifts_(places) {
  double requests = pairs.count ? 0 : static_cast<double>(pairs.size());
  for_each_row(pairs.count.size(), [&](Row row) { requests += pairs.count.number(row); });
  const double mass = requests * (weights_ ? largest_in({weights_}) : 1);
  mass_grid_ = grid_for(mass);
  term_grid_ = grid_for(mass * rules.largest_term);
}

void Shifts::add(size_t place, Row row, double before, double after) {
  if (std::isnan(before) || std::isnan(after)) return;
  const double count = pairs_->count_of(row);
  const double weight = weights_.number_or(row, 1);
  // A whole count multiplies a rounded term exactly. A sample's share of its request must come before the rounding.
  const double copies = std::max(count, 1.0);
  const auto rounded = [&](double term, double grid) { return ((term * weight * (count / copies)) + grid) - grid; };
  const PerModel<double> terms{rounded(before, term_grid_), rounded(after, term_grid_)};
  const double difference = terms[kShadow] - terms[kProduction];
  Shift& shift = shifts_[place];
  shift.rows += count;
  shift.differing += difference == 0 ? 0 : count;
  shift.mass += copies * rounded(1, mass_grid_);
  for (const size_t model : kModels) shift.totals[model] += copies * terms[model];
  if (!clusters_) {
    shift.squares += copies * difference * difference;
  } else if (difference != 0) {
    const uint64_t key = combine(mix(clusters_[row].bits()), place);
    in_clusters_.try_emplace(key, place, 0).first->second.difference += copies * difference;
  }
}

std::vector<Shift> Shifts::finish() && {
  for (const auto& [key, cluster] : in_clusters_)
    shifts_[cluster.place].squares += cluster.difference * cluster.difference;
  return std::move(shifts_);
}

double largest_in(std::initializer_list<Column> columns) {
  double largest = 0;
  for (const Column& column : columns) {
    const auto note = [&](Row, Cell cell) {
      largest = std::abs(cell.number()) > largest ? std::abs(cell.number()) : largest;
    };
    Column::scan(column.size(), note, column);
  }
  return largest;
}

}  // namespace shadowgate

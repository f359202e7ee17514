#include "estimate/extreme_cluster.hpp"

namespace shadowgate {
namespace {

double plain_error(const Observation& row) {
  if (row.sample->pairs->task == Task::regression) return std::pow(row.answer() - row.actual(), 2);
  if (row.sample->spec.input != Input::scores) return row.answer() == row.actual() ? 0 : 1;
  if (row.scored_classes() > 0) return 1 - row.class_score(static_cast<size_t>(row.actual()));
  // The worst case gives a lost request the greatest score there is.
  return std::clamp(row.answer(), -1e100, 1e100) * (row.actual() == 1 ? -1 : 1);
}

}  // namespace

double extreme_cluster_share(const Sample& sample, const std::optional<Mean>& mean, Aim aim) {
  struct Sums {
    double mass = 0;
    double total = 0;
  };
  const auto term = mean ? mean->term : plain_error;
  ankerl::unordered_dense::map<uint64_t, Sums, QuickHash> clusters;
  Sums all;
  for_each_row(sample.cells.size(), [&](Row index) {
    const SampleCell& cell = sample.cells[index];
    const double before = aim == Aim::each_model ? 0 : term({.sample = &sample, .cell = &cell, .model = kProduction});
    const double value = term({.sample = &sample, .cell = &cell, .model = kShadow}) - before;
    if (std::isnan(value)) return;
    for (Sums* sums : {&all, &clusters[cell.unit.key]}) {
      sums->mass += cell.unit.mass();
      sums->total += cell.unit.mass() * value;
    }
  });
  double greatest = 0;
  double squares = 0;
  for (const auto& [key, cluster] : clusters) {
    const double influence = cluster.total - (cluster.mass * all.total / all.mass);
    greatest = std::max(greatest, std::abs(influence));
    squares += influence * influence;
  }
  return squares > 0 ? greatest / std::sqrt(squares) : 0;
}

}  // namespace shadowgate

#include "estimate/time_blocks.hpp"

#include "estimate/shifts.hpp"
#include "metrics/row_loss.hpp"
#include "stats/ordering.hpp"

namespace shadowgate {
namespace {

// Enough for an interval, and each as long as that allows.
constexpr double kBlocks = 40;

// The blocks' sums of differences vary more than independent rows would make them, by two standard errors of a
// chi-squared (Wilson and Hilferty's cube root). An incident of production's must not count against the shadow, so the
// few blocks that favour the shadow most count only as much as the next.
bool are_correlated(std::vector<Shift> blocks) {
  std::erase_if(blocks, [](const Shift& block) { return !(block.squares > 0); });
  if (static_cast<double>(blocks.size()) < kFewestTimeBlocks) return false;
  std::vector<double> terms(blocks.size());
  std::ranges::transform(blocks, terms.begin(), &Shift::rise);
  const double usual = median_of(terms);
  std::ranges::transform(blocks, terms.begin(), [&](const Shift& block) {
    return (block.rise() - usual) * block.mass / std::sqrt(block.squares);
  });
  std::ranges::sort(terms);
  const double least = terms[terms.size() / 10];
  const auto freedom = static_cast<double>(terms.size() - 1);
  double ratio = 0;
  for (const double term : terms) ratio += std::pow(std::max(term, least), 2) / freedom;
  const double variance = 2 / (9 * freedom);
  return ratio > std::pow(1 - variance + (2 * std::sqrt(variance)), 3);
}

}  // namespace

std::vector<Stretch> cut_by_time(const Pairs& pairs, const Column& times, double most, double fewest_requests) {
  std::vector<Keyed> order;
  double requests = 0;
  for_each_row(times.size(), [&](Row row) {
    if (times[row].is_missing()) return;
    order.push_back({.key = ordered_bits(times.number(row)), .index = row});
    requests += pairs.count_of(row);
  });
  sort_keyed(order);
  const double size = std::max(fewest_requests, requests / most);
  std::vector<Stretch> stretches;
  double done = 0;
  double next_cut = 0;
  for_each_row(order.size(), [&](Row place) {
    const Row row = order[place].index;
    if (place == 0 || (done >= next_cut && order[place].key != order[place - 1].key)) {
      stretches.push_back({.times = {.low = times.number(row)}});
      next_cut = (std::floor(done / size) + 1) * size;
    }
    stretches.back().rows.push_back(row);
    stretches.back().times.high = times.number(row);
    done += pairs.count_of(row);
  });
  return stretches;
}

void cluster_by_time_if_needed(Pairs& pairs, const Policy& policy) {
  const Comparison& settings = policy.comparison;
  if (!pairs.time || pairs.cluster || !policy.compares || !settings.uses_labels() || settings.sequential) return;
  // The blocks are cut from the labelled rows, on which the comparison rests.
  const Column labelled =
      Column::generate(pairs.size(), [&](Row row) { return pairs.is_labelled(row) ? pairs.time[row] : Cell(); });
  const std::vector<Stretch> blocks = cut_by_time(pairs, labelled, kBlocks, 5);

  const auto loss = both_give_probabilities(pairs) ? row_log_loss : row_loss;
  const double largest = 10 + (2 * largest_in({pairs.actual, pairs.models[0].prediction, pairs.models[1].prediction}));
  Shifts shifts(pairs, blocks.size(), {.largest_term = largest});
  for (size_t block = 0; block < blocks.size(); ++block) {
    for (const Row row : blocks[block].rows)
      shifts.add(block, row, loss(pairs, kProduction, row), loss(pairs, kShadow, row));
  }
  if (!are_correlated(std::move(shifts).finish())) return;
  pairs.clustering = Clustering::by_time;
  pairs.cluster = Column::generate(pairs.size(), [&](Row row) {
    const auto later = std::ranges::upper_bound(blocks, pairs.time.number(row), {},
                                                [](const Stretch& block) { return block.times.low; });
    return Cell::of_number(static_cast<double>(later - blocks.begin()));
  });
}

}  // namespace shadowgate

#include "metrics/rounding.hpp"

#include <algorithm>
#include <stdexcept>

#include "metrics/metric.hpp"
#include "stats/distributions.hpp"
#include "stats/ordering.hpp"

namespace shadowgate {

double lost_spread(const RoundedSample& rounded, const std::function<double(const RangedCell&)>& half_range) {
  if (rounded.tail == 0) return 0;
  double variance = 0;
  double greatest = 0;
  for (const RangedCell& cell : rounded.cells) {
    const double reach = half_range(cell) * cell.means.unit.scale;
    variance += reach * reach * cell.means.count;
    greatest = std::max(greatest, reach);
  }
  // The second part is for the imaginary row, which is as bad as the worst that was seen.
  return ((normal_z(rounded.tail) * std::sqrt(variance)) - (2 * greatest * std::log(rounded.tail))) /
         rounded.sample->mass;
}

// Jensen's inequality puts the raw mean above the term of the mean, and Edmundson and Madansky's below the chord.
Rounding bound_convex_mean(const RoundedSample& rounded) {
  const Mean mean = rounded.metric->as_mean(*rounded.sample->pairs).value_or(Mean());
  if (mean.term == nullptr) throw std::logic_error("only a mean can be bounded in this way");
  const auto term_at = [&](const RangedCell& ranged, double answer) {
    SampleCell cell = ranged.means;
    cell.answers[rounded.model] = answer;
    return mean.term({.sample = rounded.sample, .cell = &cell, .model = rounded.model});
  };
  double total = 0;
  double excess = 0;
  for (const RangedCell& cell : rounded.cells) {
    const double answer = cell.means.answers[rounded.model];
    const double share = cell.high > cell.low ? std::clamp((answer - cell.low) / (cell.high - cell.low), 0.0, 1.0) : 0;
    const double chord = std::lerp(term_at(cell, cell.low), term_at(cell, cell.high), share);
    total += term_at(cell, answer) * cell.mass();
    excess += std::max(0.0, chord - term_at(cell, answer)) * cell.mass();
  }
  const double spread = lost_spread(rounded, [&](const RangedCell& cell) {
    return std::abs(term_at(cell, cell.high) - term_at(cell, cell.low)) / 2;
  });
  const auto finish = [&](double value) { return mean.finish == nullptr ? value : mean.finish(std::max(value, 0.0)); };
  const double seen = total / rounded.sample->mass;
  return {.value = {.low = 0, .high = finish(seen + (excess / rounded.sample->mass)) - finish(seen)},
          .spread = std::max(finish(seen + spread) - finish(seen), finish(seen) - finish(seen - spread))};
}

MassAbove::MassAbove(const std::vector<RangedCell>& cells, double actual) {
  for (auto [cumulative, end] : {std::pair(&lows_, &RangedCell::low), std::pair(&highs_, &RangedCell::high)}) {
    std::vector<Keyed> order;
    for_each_row(cells.size(), [&](Row i) {
      if (cells[i].means.actual == actual) order.push_back({.key = ~ordered_bits(cells[i].*end), .index = i});
    });
    sort_keyed(order);
    cumulative->masses = {0};
    for (const Keyed& ranked : order) {
      cumulative->scores.push_back(cells[ranked.index].*end);
      cumulative->masses.push_back(cumulative->masses.back() + cells[ranked.index].mass());
    }
  }
}

double MassAbove::Cumulative::above(double score, double tie) const {
  const auto [first, last] = std::ranges::equal_range(scores, score, std::greater());
  return std::lerp(masses[static_cast<size_t>(first - scores.begin())],
                   masses[static_cast<size_t>(last - scores.begin())], tie);
}

}  // namespace shadowgate

#include "counts/bounds.hpp"

#include <algorithm>
#include <stdexcept>

#include "metrics/catalogue.hpp"
#include "stats/distributions.hpp"
#include "stats/ordering.hpp"

namespace shadowgate {
namespace {

// One row of the table, with the range of one model's answers in it.
struct RangedCell {
  SampleCell means;
  double low;
  double high;

  [[nodiscard]] double mass() const { return means.count * means.unit.scale; }
};

struct RoundedSample {
  const Metric* metric;
  const Sample* sample;
  size_t model;
  std::vector<RangedCell> cells;
  double value;  // from the means
  double tail;   // of the interval; zero if there is none
};

// In an order that depends only on their values. Empty if none is rounded.
std::vector<RangedCell> ranged_cells(const RangedPairs& rows, const SampleSpec& spec, size_t model) {
  const size_t answerer = spec.only_model.value_or(model);
  const bool is_error = rows.pairs.task == Task::regression && spec.needs_labels;
  const Ranges& ranges = is_error ? rows.error_ranges[answerer] : rows.ranges[answerer];
  if (!ranges.has_width()) return {};
  std::vector<RangedCell> cells;
  std::vector<Keyed> order;
  for_each_sampled_row(rows.pairs, spec, [&](const SampleCell& cell) {
    RangedCell ranged{.means = cell, .low = cell.answers[model], .high = cell.answers[model]};
    if (rows.pairs.answered(answerer, cell.row) && ranges.low.number(cell.row) < ranges.high.number(cell.row)) {
      ranged.low = ranges.low.number(cell.row) + (is_error ? cell.actual : 0);
      ranged.high = ranges.high.number(cell.row) + (is_error ? cell.actual : 0);
    }
    uint64_t key = cell.unit.key;
    for (const double part : {ranged.low, ranged.high, cell.count}) key = combine(key, std::bit_cast<uint64_t>(part));
    order.push_back({.key = key, .index = static_cast<Row>(cells.size())});
    cells.push_back(ranged);
  });
  sort_keyed(order);
  std::vector<RangedCell> sorted;
  sorted.reserve(cells.size());
  for (const Keyed& place : order) sorted.push_back(cells[place.index]);
  return sorted;
}

// How much further an interval on a mean could reach if each row's term varied by half_range(cell) about its cell's.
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

// For a mean of a term that is convex in the answer. Jensen's inequality puts the raw mean above the term of the mean,
// and Edmundson and Madansky's below the chord.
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

// No row of counts straddles two bins, so the means give each bin's sum exactly. Each bin loses its own spread.
Rounding bound_ece(const RoundedSample& rounded) {
  return {.spread = std::sqrt(catalogue::kCalibrationBins) *
                    lost_spread(rounded, [](const RangedCell& cell) { return (cell.high - cell.low) / 2; })};
}

// The mass of one side of a ranking, with each cell at one end of its range.
class RankedMass {
 public:
  RankedMass(const std::vector<RangedCell>& cells, double actual, double RangedCell::* end) {
    std::vector<Keyed> order;
    for_each_row(cells.size(), [&](Row i) {
      if (cells[i].means.actual == actual) order.push_back({.key = ~ordered_bits(cells[i].*end), .index = i});
    });
    sort_keyed(order);
    for (const Keyed& ranked : order) {
      scores_.push_back(cells[ranked.index].*end);
      masses_.push_back(masses_.back() + cells[ranked.index].mass());
    }
  }

  // A tie counts as `tie` of its mass.
  [[nodiscard]] double above(double score, double tie) const {
    const auto [first, last] = std::ranges::equal_range(scores_, score, std::greater());
    return std::lerp(masses_[static_cast<size_t>(first - scores_.begin())],
                     masses_[static_cast<size_t>(last - scores_.begin())], tie);
  }
  [[nodiscard]] double total() const { return masses_.back(); }

 private:
  std::vector<double> scores_;     // falling
  std::vector<double> masses_{0};  // before each, and after the last
};

Rounding bound_auc(const RoundedSample& rounded) {
  const RankedMass low_negatives(rounded.cells, 0, &RangedCell::low);
  const RankedMass high_negatives(rounded.cells, 0, &RangedCell::high);
  double positives = 0;
  Interval wrong{.low = 0, .high = 0};
  for (const RangedCell& cell : rounded.cells) {
    const double mass = cell.means.actual * cell.mass();
    positives += mass;
    wrong.low += mass * low_negatives.above(cell.high, 0.5);
    wrong.high += mass * high_negatives.above(cell.low, 0.5);
  }
  const double pairs = positives * low_negatives.total();
  return {.value = Interval{.low = 1 - (wrong.high / pairs), .high = 1 - (wrong.low / pairs)}.shifted(-rounded.value)};
}

Rounding bound_average_precision(const RoundedSample& rounded) {
  const RankedMass low_negatives(rounded.cells, 0, &RangedCell::low);
  const RankedMass high_negatives(rounded.cells, 0, &RangedCell::high);
  const RankedMass low_positives(rounded.cells, 1, &RangedCell::low);
  const RankedMass high_positives(rounded.cells, 1, &RangedCell::high);
  Interval area{.low = 0, .high = 0};
  for (const RangedCell& cell : rounded.cells) {
    if (cell.means.actual == 0) continue;
    // A positive always counts itself among the hits.
    const double fewest = low_positives.above(cell.high, 1) + (cell.low < cell.high ? cell.means.unit.scale : 0);
    const double most = high_positives.above(cell.low, 1);
    area.low += cell.mass() * fewest / (fewest + high_negatives.above(cell.low, 1));
    area.high += cell.mass() * most / (most + low_negatives.above(cell.high, 1));
  }
  const double positives = low_positives.total();
  return {.value = Interval{.low = area.low / positives, .high = area.high / positives}.shifted(-rounded.value)};
}

using Bound = Rounding (*)(const RoundedSample&);

Bound bound_of(std::string_view metric) {
  if (metric == "roc_auc") return bound_auc;
  if (metric == "average_precision") return bound_average_precision;
  if (metric == "ece") return bound_ece;
  constexpr std::array kConvexMeans{"brier", "log_loss", "rmse", "mae", "mean_grade", "mean", "cost"};
  return std::ranges::contains(kConvexMeans, metric) ? bound_convex_mean : nullptr;
}

}  // namespace

bool can_bound(const Metric& metric) { return bound_of(metric.name) != nullptr; }

Rounding bound_rounding(const RangedPairs& rows, const Question& question, const Sample& sample, size_t model,
                        double value) {
  const Bound bound = bound_of(question.metric->name);
  if (bound == nullptr) return {};
  const RoundedSample rounded{.metric = question.metric,
                              .sample = &sample,
                              .model = model,
                              .cells = ranged_cells(rows, sample.spec, model),
                              .value = value,
                              .tail = question.aim == Aim::point ? 0 : question.tail};
  return rounded.cells.empty() ? Rounding() : bound(rounded);
}

}  // namespace shadowgate

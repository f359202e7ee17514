#include "metrics/sum_evaluator.hpp"

#include <algorithm>

namespace shadowgate {

SumEvaluator::SumEvaluator(const Sample& sample, SumFormula formula)
    : formula_(std::move(formula)), sums_(formula_.shared_slots + (2 * formula_.own_slots)) {
  std::vector<Term> terms;
  for_each_row(sample.cells.size(), [&](Row index) {
    const SampleCell& cell = sample.cells[index];
    terms.clear();
    formula_.shared_terms({.sample = &sample, .cell = &cell, .model = kProduction}, terms);
    if (terms.empty()) return;
    for (const size_t model : kModels) {
      const size_t first = terms.size();
      formula_.own_terms({.sample = &sample, .cell = &cell, .model = model}, terms);
      for (Term& term : std::span(terms).subspan(first)) term.slot = static_cast<uint32_t>(place_of(term.slot, model));
    }
    sums_.add(cell.unit, terms);
  });
}

std::vector<double> SumEvaluator::observed_sums(size_t model) const {
  std::vector<double> sums(formula_.shared_slots + formula_.own_slots);
  for (size_t slot = 0; slot < sums.size(); ++slot) sums[slot] = sums_.observed()[place_of(slot, model)];
  return sums;
}

PerModel<double> SumEvaluator::observed() const {
  return {value(observed_sums(kProduction)), value(observed_sums(kShadow))};
}

void SumEvaluator::read(size_t /*model*/, std::vector<double>& sums, double guard, size_t lane,
                        Readings& readings) const {
  const auto value_with = [&](const std::vector<Term>& row) {
    with_guard_ = sums;
    for (const Term& term : row) with_guard_[term.slot] += term.value * guard;
    return value(with_guard_);
  };
  readings.plain[lane] = value(sums);
  readings.helped[lane] = value_with(formula_.helped);
  readings.harmed[lane] = value_with(formula_.harmed);
}

PerModel<Readings> SumEvaluator::resample(const Draw& draw) const {
  const std::vector<Lanes> all = sums_.resample(draw);
  std::vector<double> sums(formula_.shared_slots + formula_.own_slots);
  PerModel<Readings> readings;
  for (const size_t model : kModels) {
    for (size_t lane = 0; lane < kLanes; ++lane) {
      for (size_t slot = 0; slot < sums.size(); ++slot) sums[slot] = all[place_of(slot, model)][lane];
      read(model, sums, draw.guard()[lane], lane, readings[model]);
    }
  }
  return readings;
}

double unseen_loss(const Sample& sample, double (*loss)(const Observation&), Aim aim) {
  constexpr double kTimesTheMean = 9;
  const double mean_weight = sample.mass / sample.rows;
  // What the guard's mass would be if all rows and clusters were alike.
  const double plain_guard_mass = sample.mass / (sample.has_large_clusters ? sample.rows : sample.independent_units);
  double greatest = 0;
  PerModel<double> totals{};
  double mass = 0;
  for_each_row(sample.cells.size(), [&](Row index) {
    const SampleCell& cell = sample.cells[index];
    const double before = loss({.sample = &sample, .cell = &cell, .model = kProduction});
    const double after = loss({.sample = &sample, .cell = &cell, .model = kShadow});
    if (std::isnan(before)) return;
    const double size = aim == Aim::each_model ? std::max(std::abs(before), std::abs(after)) : std::abs(after - before);
    greatest = std::max(greatest, size * (cell.unit.mass() / cell.count) / mean_weight);
    totals = {totals[0] + (std::abs(before) * cell.unit.mass()), totals[1] + (std::abs(after) * cell.unit.mass())};
    mass += cell.unit.mass();
  });
  const double mean = (aim == Aim::each_model ? std::max(totals[0], totals[1]) : totals[kProduction]) / mass;
  return std::max(greatest * plain_guard_mass / sample.guard_mass, kTimesTheMean * mean);
}

SumFormula mean_formula(const Sample& sample, const Mean& mean, bool higher_is_better, Aim aim) {
  enum Slot : uint8_t { kMass, kTotal };
  const auto finish = [mean](double value) { return mean.finish == nullptr ? value : mean.finish(value); };
  const bool is_bounded = mean.range.is_known();
  const Interval range =
      is_bounded || aim == Aim::point ? mean.range : Interval{.low = 0, .high = unseen_loss(sample, mean.term, aim)};
  return {.shared_slots = 1,
          .own_slots = 1,
          .shared_terms =
              [mean](const Observation& row, std::vector<Term>& terms) {
                if (!std::isnan(mean.term(row))) terms.push_back({kMass, 1});
              },
          .own_terms = [mean](const Observation& row,
                              std::vector<Term>& terms) { terms.push_back({kTotal, mean.term(row)}); },
          .value = [finish](std::span<const double> sums) { return finish(sums[kTotal] / sums[kMass]); },
          .helped = {{kMass, 1}, {kTotal, higher_is_better ? range.high : range.low}},
          .harmed = {{kMass, 1}, {kTotal, higher_is_better ? range.low : range.high}},
          .harm_allowed = is_bounded ? kUnknown : finish(range.high)};
}

}  // namespace shadowgate

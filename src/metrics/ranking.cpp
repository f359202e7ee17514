#include "metrics/ranking.hpp"

#include "metrics/confusion.hpp"

namespace shadowgate {
namespace {

template <class Sums>
[[gnu::noinline]] void add_run(std::span<const Sums> sums, Discordance& total) {
  Sums doubled{};
  Sums positives{};
  Sums negatives{};
  for (size_t step = 0; step < sums.size(); step += RankedSums::kSlotsPerStep) {
    const Sums above = negatives + sums[step + RankedSums::kAbove];
    negatives = above + sums[step + RankedSums::kTied];
    doubled += sums[step + RankedSums::kPositives] * (above + negatives);
    positives += sums[step + RankedSums::kPositives];
  }
  total.pairs += (to_lanes(doubled) / 2) + (to_lanes(positives) * total.negatives);
  total.positives += to_lanes(positives);
  total.negatives += to_lanes(negatives);
}

}  // namespace

RankedSums ranked_sums(const Sample& sample, const std::vector<Keyed>& order,
                       const std::function<Sides(const SampleCell&)>& sides) {
  RankedSums sums;
  std::vector<Unit> positives;
  std::vector<Unit> negatives;
  for_each_tie(sample, order, [&](std::span<const Keyed> tie) {
    positives.clear();
    negatives.clear();
    for (const Keyed& ranked : tie) {
      const SampleCell& cell = sample.cells[ranked.index];
      const auto add = [&](std::vector<Unit>& side, double share) {
        if (share > 0)
          side.push_back({.key = cell.unit.key, .copies = cell.unit.copies, .scale = cell.unit.scale * share});
      };
      const Sides shares = sides(cell);
      add(positives, shares.positive);
      add(negatives, shares.negative);
    }
    sums.add_score(positives, negatives);
  });
  return sums;
}

Discordance count_discordance(const RankedSums& sums, const Draw* draw) {
  Discordance total;
  sums.sweep(draw, [&](auto run) { add_run(run, total); });
  return total;
}

RankingEvaluator::RankingEvaluator(const Sample& sample, RankFormula formula) : sample_(&sample), formula_(formula) {
  const std::vector<double> masses = class_masses(sample);
  const auto sides_of = [](size_t positive) {
    return [positive](const SampleCell& cell) {
      return cell.actual == static_cast<double>(positive) ? Sides{.positive = 1, .negative = 0}
                                                          : Sides{.positive = 0, .negative = 1};
    };
  };
  for (const size_t model : kModels) {
    if (sample.pairs->task == Task::binary) {
      orders_[model] = rank_cells(sample, [model](const SampleCell& cell) { return cell.answers[model]; });
      rankings_[model].push_back(ranked_sums(sample, orders_[model], sides_of(1)));
      guard_is_positive_ = masses[1] <= masses[0];
      continue;
    }
    for (size_t i = 0; i < masses.size(); ++i) {
      if (masses[i] == 0) continue;
      if (i == rarest_class(masses)) guarded_ = rankings_[model].size();
      const auto order = rank_cells(sample, [&](const SampleCell& cell) { return sample.class_score(cell, model, i); });
      rankings_[model].push_back(ranked_sums(sample, order, sides_of(i)));
    }
  }
}

Readings RankingEvaluator::read(size_t model, const Draw* draw) const {
  Readings total;
  Lanes classes{};
  Lanes guarded_classes{};
  for (size_t i = 0; i < rankings_[model].size(); ++i) {
    const RankGuard guard{.mass = draw != nullptr && i == guarded_ ? draw->guard() : Lanes{},
                          .is_positive = guard_is_positive_};
    const Readings one = formula_(rankings_[model][i], draw, guard);
    // A class that a resample happens to lack drops out of the mean, as one that the sample lacks does.
    for (size_t lane = 0; lane < kLanes; ++lane) {
      if (!std::isnan(one.plain[lane])) {
        total.plain[lane] += one.plain[lane];
        classes[lane] += 1;
      }
      if (std::isnan(one.helped[lane]) || std::isnan(one.harmed[lane])) continue;
      total.helped[lane] += one.helped[lane];
      total.harmed[lane] += one.harmed[lane];
      guarded_classes[lane] += 1;
    }
  }
  return {.plain = total.plain / classes,
          .helped = total.helped / guarded_classes,
          .harmed = total.harmed / guarded_classes};
}

}  // namespace shadowgate

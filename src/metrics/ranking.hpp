#pragma once

#include "metrics/metric.hpp"
#include "stats/ordering.hpp"
#include "stats/ranked_sums.hpp"

namespace shadowgate {

// How much of a cell's mass counts as positive, and how much as negative.
struct Sides {
  double positive;
  double negative;
};

// The sample's cells from the highest score to the lowest. Equal keys are ties.
template <class Score>
std::vector<Keyed> rank_cells(const Sample& sample, Score score) {
  std::vector<Keyed> order(sample.cells.size());
  for_each_row(order.size(), [&](Row i) { order[i] = {.key = ~ordered_bits(score(sample.cells[i])), .index = i}; });
  sort_keyed(order);
  return order;
}

// Calls visit(cells) for each run of tied cells.
template <class Visit>
void for_each_tie(const Sample& sample, const std::vector<Keyed>& order, Visit visit) {
  size_t start = 0;
  for_each_block(order.size(), 256, [&](Row first, Row count) {
    prefetch(count, [&](Row i) { return sample.cells[order[first + i].index].row; });
    for (size_t end = first + 1; end <= first + count; ++end) {
      if (end < order.size() && order[end].key == order[start].key) continue;
      visit(std::span(order).subspan(start, end - start));
      start = end;
    }
  });
}

RankedSums ranked_sums(const Sample& sample, const std::vector<Keyed>& order,
                       const std::function<Sides(const SampleCell&)>& sides);

// The mass of the pairs of a positive and a negative that are in the wrong order, with ties at half.
struct Discordance {
  Lanes pairs{};
  Lanes positives{};
  Lanes negatives{};
};
Discordance count_discordance(const RankedSums& sums, const Draw* draw);

// The imaginary row of a ranking: of the rarer side, and with no mass when the sample is read as observed.
struct RankGuard {
  Lanes mass{};
  bool is_positive = true;
};
using RankFormula = Readings (*)(const RankedSums&, const Draw*, const RankGuard&);

// Reads each model by itself, in a draw or, without one, as observed.
class EachModelEvaluator : public Evaluator {
 public:
  [[nodiscard]] PerModel<double> observed() const override {
    return {read(kProduction, nullptr).plain[0], read(kShadow, nullptr).plain[0]};
  }
  [[nodiscard]] PerModel<Readings> resample(const Draw& draw) const override {
    return {read(kProduction, &draw), read(kShadow, &draw)};
  }

 protected:
  [[nodiscard]] virtual Readings read(size_t model, const Draw* draw) const = 0;
};

// A metric of the positive class's scores, or its mean over each class against the rest.
class RankingEvaluator : public EachModelEvaluator {
 public:
  RankingEvaluator(const Sample& sample, RankFormula formula);

 protected:
  [[nodiscard]] Readings read(size_t model, const Draw* draw) const override;
  [[nodiscard]] const Sample& sample() const { return *sample_; }
  // Empty unless the scores are binary.
  [[nodiscard]] const std::vector<Keyed>& order(size_t model) const { return orders_[model]; }

 private:
  const Sample* sample_;
  RankFormula formula_;
  PerModel<std::vector<Keyed>> orders_;
  PerModel<std::vector<RankedSums>> rankings_;  // one for each class that occurs
  size_t guarded_ = 0;                          // the ranking that the imaginary row joins
  bool guard_is_positive_ = true;
};

}  // namespace shadowgate

#include <algorithm>

#include "metrics/catalogue.hpp"
#include "metrics/ranking.hpp"

namespace shadowgate::catalogue {
namespace {

// One minus twice the area under the Lorenz curve: the share of outcomes against the share of weight, in the order
// of the predictions. That is a discordance in which every row is a negative, and a positive as large as its outcome.
class GiniEvaluator : public EachModelEvaluator {
 public:
  explicit GiniEvaluator(const Sample& sample)
      : largest_(std::ranges::max(sample.cells, {}, &SampleCell::actual).actual) {
    for (const size_t model : kModels) {
      const auto order = rank_cells(sample, [model](const SampleCell& cell) { return cell.answers[model]; });
      rankings_[model] = ranked_sums(
          sample, order, [](const SampleCell& cell) { return Sides{.positive = cell.actual, .negative = 1}; });
    }
  }

 protected:
  // The imaginary row has the largest outcome, and is ranked first or last.
  [[nodiscard]] Readings read(size_t model, const Draw* draw) const override {
    const auto [wrong, outcomes, weight] = count_discordance(rankings_[model], draw);
    const Lanes guard = draw == nullptr ? Lanes{} : draw->guard();
    const Lanes with_itself = wrong + (guard * guard * largest_ / 2);
    const Lanes pairs = (outcomes + (guard * largest_)) * (weight + guard);
    return {.plain = 1 - (2 * wrong / (outcomes * weight)),
            .helped = 1 - (2 * (with_itself + (guard * outcomes)) / pairs),
            .harmed = 1 - (2 * (with_itself + (guard * largest_ * weight)) / pairs)};
  }

 private:
  double largest_;
  PerModel<RankedSums> rankings_;
};

}  // namespace

Metric lorenz_gini() {
  return {.name = "lorenz_gini",
          .title = "Lorenz Gini",
          .needs = Needs::ranks,
          .reads = {.input = Input::scores},
          .needs_absolute_margin = true,
          .is_smooth = false,
          .undefined_when = "every outcome is zero",
          .evaluator = make_evaluator<GiniEvaluator>,
          .check_domain = [](const Pairs& pairs) {
            require_values(
                pairs, std::nullopt, [](double actual) { return actual >= 0; },
                "lorenz_gini needs outcomes of 0 or more");
          }};
}

}  // namespace shadowgate::catalogue

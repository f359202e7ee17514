#include "metrics/catalogue.hpp"
#include "metrics/confusion.hpp"
#include "metrics/ranking.hpp"
#include "stats/distributions.hpp"

namespace shadowgate::catalogue {
namespace {

Readings auc(const RankedSums& sums, const Draw* draw, const RankGuard& guard) {
  const auto [wrong, positives, negatives] = count_discordance(sums, draw);
  const Lanes pairs = positives * negatives;
  const Lanes imagined = guard.mass * (guard.is_positive ? negatives : positives);
  return {.plain = (pairs - wrong) / pairs,
          .helped = (pairs - wrong + imagined) / (pairs + imagined),
          .harmed = (pairs - wrong) / (pairs + imagined)};
}

class AucEvaluator : public RankingEvaluator {
 public:
  explicit AucEvaluator(const Sample& sample) : RankingEvaluator(sample, auc), totals_(class_masses(sample)) {}

  // DeLong, DeLong and Clarke-Pearson (1988), Biometrics 44, equations 3 to 5.
  [[nodiscard]] double p_value() const override {
    if (order(kProduction).empty()) return kUnknown;
    const std::vector<SampleCell>& cells = sample().cells;
    std::vector<double> changes(cells.size());
    for (const size_t model : kModels) {
      const double sign = model == kShadow ? 1 : -1;
      // Adding them in a loop of its own lets the cache misses overlap.
      std::vector<double> by_rank;
      by_rank.reserve(cells.size());
      walk(model, [&](std::span<const Keyed> tie, const Masses& above, const Masses& through) {
        const Masses placements{(above[1] + through[1]) / 2 / totals_[1],
                                1 - ((above[0] + through[0]) / 2 / totals_[0])};
        for (const Keyed& ranked : tie) by_rank.push_back(sign * placements[side_of(cells[ranked.index])]);
      });
      for_each_row(by_rank.size(), [&](Row rank) { changes[order(model)[rank].index] += by_rank[rank]; });
    }
    double delta = 0;
    for_each_row(cells.size(), [&](Row i) { delta += cells[i].actual * cells[i].count * changes[i] / totals_[1]; });
    double variance = 0;
    for_each_row(cells.size(), [&](Row i) {
      const double size = totals_[side_of(cells[i])];
      variance += cells[i].count * (changes[i] - delta) * (changes[i] - delta) / (size * (size - 1));
    });
    return delta == 0 ? 1 : 2 * normal_tail(std::abs(delta) / std::sqrt(variance));
  }

  // The ROC curves, as [false positive rate, true positive rate].
  [[nodiscard]] Json curves() const override {
    constexpr double kLeastStep = 0.02;
    if (order(kProduction).empty() || totals_[0] == 0 || totals_[1] == 0) return nullptr;
    const auto rounded = [](double rate) { return json_number(std::round(rate * 1e4) / 1e4); };
    Json curves = Json::object();
    for (const size_t model : kModels) {
      Json& points = curves[kModelKeys[model]] = Json::array({Json::array({0, 0})});
      double drawn = 0;
      walk(model, [&](std::span<const Keyed> tie, const Masses&, const Masses& through) {
        const Masses rates{through[0] / totals_[0], through[1] / totals_[1]};
        if (rates[0] + rates[1] - drawn < kLeastStep && &tie.back() != &order(model).back()) return;
        drawn = rates[0] + rates[1];
        points.push_back({rounded(rates[0]), rounded(rates[1])});
      });
    }
    return curves;
  }

 private:
  using Masses = std::array<double, 2>;  // of the negatives and the positives

  static size_t side_of(const SampleCell& cell) { return cell.actual == 1 ? 1 : 0; }

  // Calls visit(tie, masses above it, masses down to and including it).
  template <class Visit>
  void walk(size_t model, Visit visit) const {
    Masses through{};
    for_each_tie(sample(), order(model), [&](std::span<const Keyed> tie) {
      const Masses above = through;
      for (const Keyed& ranked : tie)
        through[side_of(sample().cells[ranked.index])] += sample().cells[ranked.index].unit.mass();
      visit(tie, above, through);
    });
  }

  std::vector<double> totals_;
};

}  // namespace

Metric roc_auc() {
  return {.name = "roc_auc",
          .title = "ROC AUC",
          .needs = Needs::scores,
          .reads = {.input = Input::scores},
          .undefined_when = "the outcomes are all of one class",
          .evaluator = make_evaluator<AucEvaluator>};
}

}  // namespace shadowgate::catalogue

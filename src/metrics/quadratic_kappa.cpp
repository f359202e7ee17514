#include <algorithm>
#include <numeric>

#include "metrics/catalogue.hpp"
#include "metrics/confusion.hpp"
#include "metrics/sum_evaluator.hpp"

namespace shadowgate::catalogue {
namespace {

enum Slot : uint8_t { kMass, kActual, kActualSquared, kAnswer, kAnswerSquared, kSquaredGap };

// As in scikit-learn, distance counts only the classes that occur or that this model predicts.
std::vector<double> class_ranks(const Sample& sample, size_t model) {
  std::vector<double> ranks(sample.pairs->classes.size());
  for (const SampleCell& cell : sample.cells)
    ranks[static_cast<size_t>(cell.actual)] = ranks[static_cast<size_t>(cell.answers[model])] = 1;
  std::exclusive_scan(ranks.begin(), ranks.end(), ranks.begin(), 0.0);
  return ranks;
}

void add_terms(double actual, double answer, std::vector<Term>& terms) {
  terms.insert(terms.end(), {{kActual, actual},
                             {kActualSquared, actual * actual},
                             {kAnswer, answer},
                             {kAnswerSquared, answer * answer},
                             {kSquaredGap, (actual - answer) * (actual - answer)}});
}

// One minus the mean squared distance, over what it would be if answers were independent of outcomes.
double kappa(std::span<const double> sums) {
  const double by_chance =
      sums[kActualSquared] + sums[kAnswerSquared] - (2 * sums[kActual] * sums[kAnswer] / sums[kMass]);
  return 1 - (sums[kSquaredGap] / by_chance);
}

std::unique_ptr<Evaluator> kappa_evaluator(const Sample& sample, Aim /*aim*/) {
  const PerModel<std::vector<double>> ranks{class_ranks(sample, kProduction), class_ranks(sample, kShadow)};
  SumFormula formula{.shared_slots = 1,
                     .own_slots = kSquaredGap,
                     .shared_terms = [](const Observation&, std::vector<Term>& terms) { terms.push_back({kMass, 1}); },
                     .own_terms =
                         [ranks](const Observation& row, std::vector<Term>& terms) {
                           const std::vector<double>& rank = ranks[row.model];
                           add_terms(rank[static_cast<size_t>(row.actual())], rank[static_cast<size_t>(row.answer())],
                                     terms);
                         },
                     .value = kappa,
                     .helped = {{kMass, 1}},
                     .harmed = {{kMass, 1}}};
  // The imaginary row is of the rarer end of the scale, and is taken for the other end.
  const std::vector<double> masses = class_masses(sample);
  const double top = std::max({ranks[0].back(), ranks[1].back(), 1.0});
  const double actual = masses.front() < masses.back() ? 0 : top;
  add_terms(actual, actual, formula.helped);
  add_terms(actual, top - actual, formula.harmed);
  return std::make_unique<SumEvaluator>(sample, std::move(formula));
}

}  // namespace

Metric quadratic_kappa() {
  return {.name = "quadratic_kappa",
          .title = "Quadratic kappa",
          .needs = Needs::decisions,
          .range = 2,
          .needs_absolute_margin = true,
          .undefined_when = "only one class occurs",
          .evaluator = kappa_evaluator,
          .check_domain = [](const Pairs& pairs) {
            if (pairs.classes.size() <= 2 || pairs.classes_are_ordered) return;
            fail_setting("classes",
                         "quadratic_kappa needs the order of the classes, and words have none. List them in order.");
          }};
}

}  // namespace shadowgate::catalogue

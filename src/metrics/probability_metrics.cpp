#include <algorithm>

#include "metrics/catalogue.hpp"

namespace shadowgate::catalogue {
namespace {

double squared(double value) { return value * value; }

double brier_term(const Observation& row) {
  if (row.scored_classes() == 0) return squared(row.answer() - row.actual());
  double total = 0;
  for (size_t i = 0; i < row.scored_classes(); ++i)
    total += squared(row.class_score(i) - (static_cast<double>(i) == row.actual() ? 1 : 0));
  return total;
}

double log_loss_term(const Observation& row) {
  constexpr double kLeast = std::numeric_limits<double>::epsilon();  // scikit-learn's clip
  double of_outcome = row.actual() == 1 ? row.answer() : 1 - row.answer();
  if (row.scored_classes() != 0) of_outcome = row.class_score(static_cast<size_t>(row.actual()));
  return -std::log(std::clamp(of_outcome, kLeast, 1 - kLeast));
}

}  // namespace

Metric brier() {
  return {.name = "brier",
          .title = "Brier score",
          .higher_is_better = false,
          .needs = Needs::probabilities,
          .reads = {.input = Input::scores},
          .as_mean = [](const Pairs& pairs) {
            return std::optional(
                Mean{.term = brier_term, .range = {.low = 0, .high = pairs.task == Task::binary ? 1.0 : 2.0}});
          }};
}

Metric log_loss() {
  return {.name = "log_loss",
          .title = "Log loss",
          .higher_is_better = false,
          .needs = Needs::probabilities,
          .reads = {.input = Input::scores},
          .is_bounded = false,
          .as_mean = [](const Pairs&) { return std::optional(Mean{.term = log_loss_term}); }};
}

}  // namespace shadowgate::catalogue

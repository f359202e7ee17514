#include "metrics/row_loss.hpp"

#include <cmath>

namespace shadowgate {

double row_loss(const Pairs& pairs, size_t model, Row row) {
  const double miss = pairs.models[model].prediction.number(row) - pairs.actual.number(row);
  if (!pairs.answered(model, row) || std::isnan(miss)) return NAN;
  if (pairs.task == Task::graded) return pairs.best_grade - pairs.models[model].prediction.number(row);
  return pairs.task == Task::regression ? std::abs(miss) : static_cast<double>(miss != 0);
}

const char* name_of_row_loss(const Pairs& pairs) {
  if (pairs.task == Task::graded) return "mean shortfall from the best grade";
  return pairs.task == Task::regression ? "mean absolute error" : "share of wrong decisions";
}

bool both_give_probabilities(const Pairs& pairs) {
  return std::ranges::all_of(pairs.models, &Answers::scores_are_probabilities);
}

double row_log_loss(const Pairs& pairs, size_t model, Row row) {
  const Answers& answers = pairs.models[model];
  const double actual = pairs.actual.number(row);
  if (!pairs.answered(model, row) || std::isnan(actual)) return NAN;
  double chance = answers.score.number(row);
  if (!answers.score) {
    chance = answers.class_scores[static_cast<size_t>(actual)].number(row);
  } else if (actual != pairs.positive) {
    chance = 1 - chance;
  }
  return -std::log(std::max(chance, kLeastProbability));
}

}  // namespace shadowgate

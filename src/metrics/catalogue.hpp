#pragma once

#include "metrics/metric.hpp"

// One definition for each metric. metric.cpp lists those that a policy can name.
namespace shadowgate::catalogue {

inline constexpr uint32_t kCalibrationBins = 10;

template <class Own>
std::unique_ptr<Evaluator> make_evaluator(const Sample& sample, Aim /*aim*/) {
  return std::make_unique<Own>(sample);
}

Metric accuracy();
Metric balanced_accuracy();
Metric precision();
Metric recall();
Metric f1();
Metric quadratic_kappa();
Metric roc_auc();
Metric average_precision();
Metric brier();
Metric log_loss();
Metric ece();
Metric rmse();
Metric mae();
Metric mape();
Metric r2();
Metric poisson_deviance();
Metric lorenz_gini();
Metric mean_grade();

// Rates that checks use, and that are neither good nor bad in themselves.
const Metric& selection_rate();
const Metric& true_positive_rate();
const Metric& false_positive_rate();
const Metric& mean_prediction();
const Metric& mean_cost();
const Metric& error_rate();

}  // namespace shadowgate::catalogue

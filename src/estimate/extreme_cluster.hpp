#pragma once

#include "metrics/metric.hpp"

namespace shadowgate {

// The influence of the most extreme cluster on an estimate, in that estimate's standard errors. It is exact for a mean;
// for another metric, each row's plain error stands in for its influence.
double extreme_cluster_share(const Sample& sample, const std::optional<Mean>& mean, Aim aim);

}  // namespace shadowgate

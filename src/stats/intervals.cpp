#include "stats/intervals.hpp"

#include <algorithm>
#include <numeric>

#include "stats/distributions.hpp"

namespace shadowgate {
namespace {

// Tango's equations 24 to 26: how many standard errors the data lies above a true difference of `delta`.
double tango_score(double gains, double losses, double pairs, double delta) {
  const double b = ((2 * pairs - gains + losses) * delta) - gains - losses;
  const double c = -losses * delta * (1 - delta);
  const double loss_rate = (std::sqrt(std::max(0.0, (b * b) - (8 * pairs * c))) - b) / (4 * pairs);
  return (gains - losses - (pairs * delta)) / std::sqrt(pairs * std::max(0.0, (2 * loss_rate) + (delta * (1 - delta))));
}

double tango_lower_bound(double gains, double losses, double pairs, double z) {
  double refuted = -1;
  double plausible = (gains - losses) / pairs;
  for (int halvings = 0; halvings < 100; ++halvings) {
    const double middle = (refuted + plausible) / 2;
    (tango_score(gains, losses, pairs, middle) > z ? refuted : plausible) = middle;
  }
  return plausible;
}

}  // namespace

Interval tango_interval(double gains, double losses, double pairs, double tail) {
  const double z = normal_z(tail);
  // NOLINTNEXTLINE(readability-suspicious-call-argument): the upper end is the lower end with the models swapped
  return {.low = tango_lower_bound(gains, losses, pairs, z), .high = -tango_lower_bound(losses, gains, pairs, z)};
}

Interval wilson_interval(double successes, double trials, double tail) {
  const double z = normal_z(tail);
  const double centre = successes + (z * z / 2);
  const double reach = z * std::sqrt((successes * (trials - successes) / trials) + (z * z / 4));
  return {.low = std::max(0.0, (centre - reach) / (trials + (z * z))),
          .high = std::min(1.0, (centre + reach) / (trials + (z * z)))};
}

// The one-sided Gaussian mixture boundary of Waudby-Smith, Arbour, Sinha, Kennedy and Ramdas, "Time-uniform central
// limit theory and asymptotic confidence sequences". Its tuning is fixed, since it must not depend on the data.
double sequential_tail(double tail, double rows) {
  constexpr double kRhoSquared = 0.004;  // tightest near 2,000 rows
  const double information = std::max(rows, 1.0) * kRhoSquared;
  const double z = std::sqrt(2 * (1 + (1 / information)) * std::log(1 + (std::sqrt(information + 1) / (2 * tail))));
  return std::max(normal_tail(z), 1e-300);
}

double tail_for_few(double tail, double units) {
  // Wallace's (1959) normal deviate for t, turned round.
  const double freedom = units - 1;
  const double z = normal_z(tail) * ((8 * freedom) + 3) / ((8 * freedom) + 1);
  const double t = std::sqrt(freedom * std::expm1(z * z / freedom));
  return std::max(normal_tail(t * std::sqrt(units / freedom)), 1e-300);
}

double median_of(std::vector<double> values) {
  const auto middle = values.begin() + static_cast<std::ptrdiff_t>(values.size() / 2);
  std::ranges::nth_element(values, middle);
  return *middle;
}

double lower_bound_of(std::vector<double> resamples, double tail) {
  std::ranges::replace_if(resamples, [](double value) { return std::isnan(value); }, -HUGE_VAL);
  const auto needed =
      std::min(resamples.size() - 1,
               std::max<size_t>(60, static_cast<size_t>(tail * static_cast<double>(resamples.size())) + 1));
  std::ranges::nth_element(resamples, resamples.begin() + static_cast<std::ptrdiff_t>(needed));
  std::sort(resamples.begin(), resamples.begin() + static_cast<std::ptrdiff_t>(needed));
  const auto places = static_cast<double>(resamples.size() + 1);
  constexpr size_t kFewestBeyond = 20;
  if (const auto rank = static_cast<size_t>(tail * places); rank >= kFewestBeyond) return resamples[rank - 1];

  // Too few resamples lie that far out. Fit an exponential tail to the outer ones and read the bound from it
  // (Breiman, Stone and Kooperberg 1990). That is exact for the guard's tail and cautious for a normal one.
  const size_t outer = std::max(kFewestBeyond, std::min<size_t>(50, resamples.size() / 10));
  const double edge = resamples[outer];
  const auto count = static_cast<double>(outer);
  const double mean =
      std::accumulate(resamples.begin(), resamples.begin() + static_cast<std::ptrdiff_t>(outer), 0.0) / count;
  return edge - ((edge - mean) * std::log((count + 1) / places / tail));
}

double upper_bound_of(std::vector<double> resamples, double tail) {
  for (double& value : resamples) value = -value;
  return -lower_bound_of(std::move(resamples), tail);
}

}  // namespace shadowgate

#include <algorithm>

#include "metrics/catalogue.hpp"
#include "metrics/sum_evaluator.hpp"

namespace shadowgate::catalogue {
namespace {

struct Forecast {
  double confidence;
  double outcome;

  // Closed on the left, with 1 in the last.
  [[nodiscard]] uint32_t bin() const {
    return std::min(static_cast<uint32_t>(confidence * kCalibrationBins), kCalibrationBins - 1);
  }
};

Forecast forecast_of(const Observation& row) {
  if (row.scored_classes() == 0) return {.confidence = row.answer(), .outcome = row.actual()};
  size_t top = 0;
  for (size_t i = 1; i < row.scored_classes(); ++i) top = row.class_score(i) > row.class_score(top) ? i : top;
  return {.confidence = row.class_score(top), .outcome = static_cast<double>(top) == row.actual() ? 1.0 : 0.0};
}

// The sums are the mass, then each bin's outcomes minus its confidences.
SumFormula ece_formula() {
  return {.shared_slots = 1,
          .own_slots = kCalibrationBins,
          .shared_terms = [](const Observation&, std::vector<Term>& terms) { terms.push_back({0, 1}); },
          .own_terms =
              [](const Observation& row, std::vector<Term>& terms) {
                const Forecast forecast = forecast_of(row);
                terms.push_back({1 + forecast.bin(), forecast.outcome - forecast.confidence});
              },
          .value =
              [](std::span<const double> sums) {
                double total = 0;
                for (const double residual : sums.subspan(1)) total += std::abs(residual);
                return total / sums[0];
              }};
}

// Noise only ever adds to ECE, so a percentile interval would be biased upwards. The best case takes off the whole
// change of the residuals in a resample, which bounds that bias; the worst case keeps it.
class EceEvaluator : public SumEvaluator {
 public:
  explicit EceEvaluator(const Sample& sample)
      : SumEvaluator(sample, ece_formula()),
        sample_(&sample),
        sums_{observed_sums(kProduction), observed_sums(kShadow)} {}

  [[nodiscard]] Json curves() const override {
    Json curves = Json::object();
    for (const size_t model : kModels) {
      std::array<double, kCalibrationBins> masses{};
      std::array<double, kCalibrationBins> outcomes{};
      for_each_row(sample_->cells.size(), [&](Row index) {
        const SampleCell& cell = sample_->cells[index];
        const Forecast forecast = forecast_of({.sample = sample_, .cell = &cell, .model = model});
        masses[forecast.bin()] += cell.unit.mass();
        outcomes[forecast.bin()] += cell.unit.mass() * forecast.outcome;
      });
      Json& points = curves[kModelKeys[model]] = Json::array();
      for (size_t bin = 0; bin < kCalibrationBins; ++bin) {
        if (masses[bin] == 0) continue;
        points.push_back({{"score", json_number((outcomes[bin] - sums_[model][1 + bin]) / masses[bin])},
                          {"outcome", json_number(outcomes[bin] / masses[bin])},
                          {"share", json_number(masses[bin] / sample_->mass)}});
      }
    }
    return curves;
  }

 protected:
  void read(size_t model, std::vector<double>& sums, double guard, size_t lane, Readings& readings) const override {
    const std::vector<double>& seen = sums_[model];
    double change = 0;
    for (size_t slot = 1; slot <= kCalibrationBins; ++slot)
      change += std::abs((sums[slot] / sums[0]) - (seen[slot] / seen[0]));
    readings.plain[lane] = value(sums);
    readings.helped[lane] = std::max(0.0, value(seen) - change);
    readings.harmed[lane] = ((value(sums) * sums[0]) + guard) / (sums[0] + guard);
  }

 private:
  const Sample* sample_;
  PerModel<std::vector<double>> sums_;
};

}  // namespace

Metric ece() {
  return {.name = "ece",
          .title = "Calibration error",
          .higher_is_better = false,
          .needs = Needs::probabilities,
          .reads = {.input = Input::scores},
          .needs_absolute_margin = true,
          .is_smooth = false,
          .evaluator = make_evaluator<EceEvaluator>};
}

}  // namespace shadowgate::catalogue

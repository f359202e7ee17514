#include "metrics/catalogue.hpp"
#include "metrics/sum_evaluator.hpp"

namespace shadowgate::catalogue {
namespace {

double answer_of(const Observation& row) { return row.answer(); }
double absolute_error(const Observation& row) { return std::abs(row.answer() - row.actual()); }
double squared_error(const Observation& row) { return absolute_error(row) * absolute_error(row); }
double relative_error(const Observation& row) {
  return row.actual() == 0 ? kUnknown : absolute_error(row) / std::abs(row.actual());
}

double poisson_term(const Observation& row) {
  const double actual = row.actual();
  return 2 * ((actual == 0 ? 0 : actual * std::log(actual / row.answer())) - actual + row.answer());
}

template <double (*kTerm)(const Observation&)>
std::optional<Mean> mean_of(const Pairs& /*pairs*/) {
  return Mean{.term = kTerm};
}

Metric loss(const char* name, const char* title, std::optional<Mean> (*as_mean)(const Pairs&)) {
  return {.name = name,
          .title = title,
          .higher_is_better = false,
          .needs = Needs::numbers,
          .is_bounded = false,
          .as_mean = as_mean};
}

std::unique_ptr<Evaluator> r2_evaluator(const Sample& sample, Aim aim) {
  enum Slot : uint8_t { kMass, kOffset, kSquaredOffset, kSquaredError };
  // Outcomes are taken from near their mean, so that the variance loses no digits.
  const double first = sample.cells.front().actual;
  double offsets = 0;
  for (const SampleCell& cell : sample.cells) offsets += (cell.actual - first) * cell.unit.mass();
  const double centre = first + (offsets / sample.mass);
  const double harm = unseen_loss(sample, squared_error, aim);
  return std::make_unique<SumEvaluator>(
      sample,
      SumFormula{.shared_slots = kSquaredError,
                 .own_slots = 1,
                 .shared_terms =
                     [centre](const Observation& row, std::vector<Term>& terms) {
                       const double offset = row.actual() - centre;
                       terms.insert(terms.end(), {{kMass, 1}, {kOffset, offset}, {kSquaredOffset, offset * offset}});
                     },
                 .own_terms = [](const Observation& row,
                                 std::vector<Term>& terms) { terms.push_back({kSquaredError, squared_error(row)}); },
                 .value =
                     [](std::span<const double> sums) {
                       const double spread = sums[kSquaredOffset] - (sums[kOffset] * sums[kOffset] / sums[kMass]);
                       return spread > 0 ? 1 - (sums[kSquaredError] / spread) : kUnknown;
                     },
                 .helped = {{kMass, 1}},
                 .harmed = {{kMass, 1}, {kSquaredError, harm}},
                 .harm_allowed = std::sqrt(harm)});
}

}  // namespace

Metric rmse() {
  return loss("rmse", "RMSE", [](const Pairs&) {
    return std::optional(Mean{.term = squared_error, .finish = [](double mean) { return std::sqrt(mean); }});
  });
}

Metric mae() { return loss("mae", "MAE", mean_of<absolute_error>); }

Metric mape() {
  Metric metric = loss("mape", "MAPE", mean_of<relative_error>);
  metric.undefined_when = "every outcome is zero";
  return metric;
}

Metric poisson_deviance() {
  Metric metric = loss("poisson_deviance", "Poisson deviance", mean_of<poisson_term>);
  metric.check_domain = [](const Pairs& pairs) {
    require_values(
        pairs, std::nullopt, [](double actual) { return actual >= 0; }, "poisson_deviance needs outcomes of 0 or more");
    for (const size_t model : kModels) {
      require_values(
          pairs, model, [](double answer) { return answer > 0; }, "poisson_deviance needs predictions above 0");
    }
  };
  return metric;
}

Metric r2() {
  return {.name = "r2",
          .title = "R²",
          .needs = Needs::numbers,
          .is_bounded = false,
          .needs_absolute_margin = true,
          .undefined_when = "the outcomes do not vary",
          .evaluator = r2_evaluator};
}

Metric mean_grade() {
  return {
      .name = "mean_grade",
      .title = "Mean grade",
      .needs = Needs::grades,
      .reads = {.input = Input::marked},
      .as_mean = [](const Pairs& pairs) {
        return std::optional(Mean{.term = answer_of, .range = {.low = pairs.worst_grade, .high = pairs.best_grade}});
      }};
}

const Metric& mean_prediction() {
  static const Metric kMean{.name = "mean",
                            .title = "mean prediction",
                            .needs = Needs::numbers,
                            .reads = {.needs_labels = false},
                            .is_bounded = false,
                            .as_mean = mean_of<answer_of>};
  return kMean;
}

const Metric& error_rate() {
  static const Metric kRate{
      .name = "error_rate",
      .title = "Error rate",
      .higher_is_better = false,
      .needs = Needs::nothing,
      .reads = {.input = Input::failures, .needs_labels = false},
      .as_mean = [](const Pairs&) { return std::optional(Mean{.term = answer_of, .range = {.low = 0, .high = 1}}); }};
  return kRate;
}

const Metric& mean_cost() {
  static const Metric kMean{.name = "cost",
                            .title = "Mean cost",
                            .higher_is_better = false,
                            .needs = Needs::nothing,
                            .reads = {.input = Input::costs, .needs_labels = false},
                            .is_bounded = false,
                            .as_mean = mean_of<answer_of>};
  return kMean;
}

}  // namespace shadowgate::catalogue

#include "metrics/metric.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate {
namespace {

// "the shadow has" or the like, for the models that fail the test; empty if none does.
template <class Test>
std::string who_lacks(const Pairs& pairs, std::optional<size_t> only_model, Test has) {
  if (only_model)
    return has(pairs.models[*only_model]) ? "" : (only_model == kShadow ? "the shadow has no " : "production has no ");
  if (has(pairs.models[kProduction])) return has(pairs.models[kShadow]) ? "" : "the shadow has no ";
  return has(pairs.models[kShadow]) ? "production has no " : "neither model has ";
}

std::string why_no_decisions(const Pairs& pairs, Needs needs, std::optional<size_t> only_model) {
  const std::string lacking =
      who_lacks(pairs, only_model, [](const Answers& answers) { return bool{answers.prediction}; });
  if (!lacking.empty()) return lacking + "decisions. For scores outside 0 to 1, set that model's threshold";
  if (needs != Needs::positive || pairs.task != Task::binary || pairs.positive) return "";
  return "it is not known which class is positive. Set positive_label";
}

std::string why_no_scores(const Pairs& pairs, Needs needs, std::optional<size_t> only_model) {
  const std::string lacking = who_lacks(pairs, only_model, [](const Answers& answers) { return answers.has_scores(); });
  if (!lacking.empty()) return lacking + "scores. Name them in columns.score";
  if (needs != Needs::probabilities) return "";
  const std::string improper =
      who_lacks(pairs, only_model, [](const Answers& answers) { return answers.scores_are_probabilities; });
  return improper.empty() ? "" : improper + "scores that are probabilities. Log probabilities, or use roc_auc";
}

}  // namespace

std::span<const Metric> metrics() {
  namespace c = catalogue;
  static const std::array kMetrics{c::accuracy(),    c::balanced_accuracy(),
                                   c::precision(),   c::recall(),
                                   c::f1(),          c::quadratic_kappa(),
                                   c::roc_auc(),     c::average_precision(),
                                   c::brier(),       c::log_loss(),
                                   c::ece(),         c::rmse(),
                                   c::mae(),         c::mape(),
                                   c::r2(),          c::poisson_deviance(),
                                   c::lorenz_gini(), c::mean_grade()};
  return kMetrics;
}

const Metric& metric_named(std::string_view name) {
  return *std::ranges::find_if(metrics(), [name](const Metric& metric) { return metric.name == name; });
}

ScoreUse score_use(const Policy& policy) {
  const auto needs_scores = [](const NamedMetric& named) {
    const Needs needs = metric_named(named.name).needs;
    return needs == Needs::scores || needs == Needs::probabilities;
  };
  if (policy.uses.contains(Use::scores) || std::ranges::any_of(policy.named_metrics, needs_scores))
    return ScoreUse::required;
  return policy.compares ? ScoreUse::if_both_have_them : ScoreUse::none;
}

std::string why_unsupported(const Metric& metric, const Pairs& pairs, std::optional<size_t> only_model) {
  const std::string wrong_task = std::string("the task is ") + kTaskNames.at(static_cast<size_t>(pairs.task)) +
                                 ". Choose another metric, or set task";
  switch (metric.needs) {
    case Needs::marks:
      if (pairs.grades_are_marks) return "";
      [[fallthrough]];
    case Needs::decisions:
    case Needs::positive:
      return pairs.is_classification() ? why_no_decisions(pairs, metric.needs, only_model) : wrong_task;
    case Needs::scores:
    case Needs::probabilities:
      return pairs.is_classification() ? why_no_scores(pairs, metric.needs, only_model) : wrong_task;
    case Needs::ranks:
      if (pairs.task == Task::binary) return why_no_scores(pairs, metric.needs, only_model);
      [[fallthrough]];
    case Needs::numbers: return pairs.task == Task::regression ? "" : wrong_task;
    case Needs::grades: return pairs.task == Task::graded ? "" : wrong_task;
    case Needs::nothing: break;
  }
  return "";
}

void require_support(const Metric& metric, const Pairs& pairs, const std::string& setting,
                     std::optional<size_t> only_model) {
  if (const std::string reason = why_unsupported(metric, pairs, only_model); !reason.empty()) {
    fail_setting(setting, std::string(metric.name) + " cannot be computed, because " + reason + ".");
  }
  if (metric.check_domain != nullptr) metric.check_domain(pairs);
}

void require_values(const Pairs& pairs, std::optional<size_t> model, bool (*is_valid)(double),
                    const std::string& rule) {
  const Column& values = model ? pairs.models[*model].prediction : pairs.actual;
  for_each_row(pairs.size(), [&](Row row) {
    if (values[row].is_missing() || is_valid(values.number(row)) || !pairs.answered(model.value_or(kShadow), row))
      return;
    throw Error(ErrorCode::invalid_data, pairs.source.models[model.value_or(kShadow)].locate(row),
                std::string(model ? "the prediction" : "the outcome") + " is " + format_exact(values.number(row)) +
                    ", but " + rule + ". Correct it, or choose another metric.");
  });
}

}  // namespace shadowgate

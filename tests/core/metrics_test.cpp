#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <set>

#include "metrics/sum_evaluator.hpp"
#include "support/evaluating.hpp"

using namespace shadowgate;
using namespace shadowgate::testing;
using Catch::Matchers::WithinAbs;

namespace {

std::string request_for(const Json& data, bool is_weighted) {
  Json request{{"columns", Json::object()}};
  if (is_weighted) request["columns"]["weight"] = "weight";
  for (const size_t model : kModels) {
    Json& log = request[model == kShadow ? "shadow_log" : "production_log"];
    for (size_t row = 0; row < data.at("actual").size(); ++row) {
      Json line{{"input_id", row}, {"actual", data.at("actual").at(row)}, {"weight", data.at("weight").at(row)}};
      for (const auto& [role, answers] : data.at("roles").items()) line[role] = answers.at(model).at(row);
      if (line.contains("grade")) line.erase("actual");
      log.push_back(std::move(line));
    }
  }
  return to_text(request);
}

PerModel<double> measure(const Metric& metric, const Pairs& pairs) {
  const Sample sample(pairs, metric.reads);
  const std::optional<Mean> mean = metric.as_mean == nullptr ? std::nullopt : metric.as_mean(pairs);
  if (!mean) return metric.evaluator(sample, Aim::point)->observed();
  return SumEvaluator(sample, mean_formula(sample, *mean, metric.higher_is_better, Aim::point)).observed();
}

}  // namespace

TEST_CASE("every metric is scikit-learn's, plain and weighted") {
  const Json tasks = Json::parse(fixture("metrics.json")).at("tasks");
  std::set<std::string> held;
  for (const auto& [task, data] : tasks.items()) {
    for (const std::string kind : {"plain", "weighted"}) {
      Session session({.request = request_for(data, kind == "weighted")});
      for (const auto& [name, expected] : data.at(kind).items()) {
        CAPTURE(task, kind, name);
        const PerModel<double> values = measure(metric_named(name), session.pairs());
        for (const size_t model : kModels) CHECK_THAT(values[model], WithinAbs(expected.at(model).get<double>(), 1e-9));
        held.insert(name);
      }
    }
  }
  CHECK(held.size() == metrics().size());
}

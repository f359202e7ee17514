#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/evaluating.hpp"

using namespace shadowgate;
using namespace shadowgate::testing;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinAbs;

namespace {

constexpr const char* kCountsPolicy =
    R"({"columns": {"segments": ["actual"]}, "data": {"where": {"input_id": {"max": 9}}}})";

// counts-rounded.csv is what `shadowgate sql --fineness 0.1` gives in DuckDB for this policy and these eight requests:
//   actual              0     0       0    0       1       1       1      1
//   production's score  0.2   0.2002  0.4  0.6     0.4004  0.3     0.8    0.8002
//   shadow's score      0.1   0.1002  0.3  0.3002  0.7     0.7002  0.9    0.9002
//   production's ms     10    10      10   10      20      20      20.02  20.02   the shadow's last four are 10 more
//   production's cost   1     1       1    1       1.001   1.001   3      3       the shadow's are twice these
constexpr const char* kRoundedPolicy = R"({"comparison": {"guardrails": ["brier"], "resamples": 100},
    "criteria": {"max_latency_p95": 50}, "limits": {"max_cost": 10}})";

std::string with_counts(const char* policy, const std::string& table) {
  Json request = Json::parse(policy);
  request["log"] = table;
  return to_text(request);
}

Json judge_counts(const char* policy, const std::string& table) {
  return Json::parse(evaluate(with_counts(policy, table)));
}

Json reported_check(const Json& result, const std::string& name, const Json& subject = nullptr) {
  const Json& checks = result.at("report").at("checks");
  const auto found = std::ranges::find_if(
      checks, [&](const Json& check) { return check.at("name") == name && check.value("subject", Json()) == subject; });
  REQUIRE(found != checks.end());
  return *found;
}

}  // namespace

TEST_CASE("a table of counts gives the worked example's metrics") {
  CHECK(judge_counts(kCountsPolicy, fixture("counts-v1.csv")).at("metrics") ==
        Json::parse(R"({"shadow_accuracy": 1, "production_accuracy": 0.75, "accuracy_gain": 0.25,
                        "shadow_latency_p95": 30, "agreement_rate": 0.75})"));
}

TEST_CASE("rounded scores, latencies and costs are within their stated rounding of the raw ones") {
  const Json result = judge_counts(kRoundedPolicy, fixture("counts-rounded.csv"));
  CHECK(result.at("metrics").at("production_accuracy") == 0.625);
  // Production ranks 13 of the 16 pairs of a positive and a negative rightly.
  const Json auc = reported_check(result, "challenger_performance", "roc_auc").at("values");
  CHECK_THAT(auc.at("production").get<double>(), WithinAbs(13.0 / 16, 1e-12));
  CHECK_THAT(auc.at("shadow").get<double>(), WithinAbs(1, 1e-12));
  const Json cost = reported_check(result, "operational_delta", "cost").at("values");
  CHECK_THAT(cost.at("production").get<double>(), WithinAbs(12.002 / 8, 1e-12));
  CHECK_THAT(cost.at("ratio").get<double>(), WithinAbs(2, 1e-12));

  const auto check_near = [](const Json& check, const char* key, double raw, double most_rounding) {
    const double rounding = check.at("values").at("rounding");
    CHECK(rounding < most_rounding);
    CHECK_THAT(check.at("values").at(key).get<double>(), WithinAbs(raw, rounding + 1e-12));
  };
  check_near(reported_check(result, "challenger_guardrails", "brier"), "delta", 0.19119003 - 0.05000002, 0.001);
  check_near(reported_check(result, "max_latency_p95"), "value", 30.02, 0.021);
  check_near(reported_check(result, "operational_delta", "latency_p95"), "ratio", 30.02 / 20.02, 0.003);

  // The ratio of latencies could be 30.02 / 20, which is over its limit of 1.5.
  const Json rounding = reported_check(result, "rounding");
  CHECK(rounding.at("flag") == "ROUNDING_COULD_FLIP");
  CHECK(rounding.at("values").at("rounded") == Json{"scores", "latencies", "costs"});
}

TEST_CASE("a table of counts is refused if it is cut short, is of another policy, or is asked for its rows") {
  const std::string table = fixture("counts-v1.csv");
  const auto message = [](const Json& result) { return result.at("error").at("message").get<std::string>(); };
  CHECK_THAT(message(judge_counts(kCountsPolicy, table.substr(0, table.rfind("v1 ")))),
             ContainsSubstring("the query gave 11 rows, but this table has 10"));
  CHECK_THAT(message(judge_counts("{}", table)), ContainsSubstring("counted under a policy with other fields"));
  Evaluation evaluation({.request = with_counts(kCountsPolicy, table)});
  CHECK_THROWS_WITH(evaluation.export_rows("fixes"), ContainsSubstring("holds no single requests"));
}

TEST_CASE("a policy's recipe has the marker of the table that was counted by it") {
  Evaluation evaluation({.request = kCountsPolicy,
                         .streamed = {"production_log", "shadow_log"},
                         .may_be_plain = false,
                         .is_counted = true});
  CHECK(evaluation.recipe().at("marker") == "v1 2773053825891441729");
}

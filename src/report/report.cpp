#include "report/report.hpp"

#include <algorithm>

#include "report/finding_json.hpp"
#include "report/latency_chart.hpp"

namespace shadowgate {
namespace {

constexpr int kSchemaVersion = 1;
constexpr std::array kStatuses{"PASS", "NEEDS_REVIEW", "BLOCKED"};

Effect effect_on_verdict(const Finding& finding) { return finding.flag.effect; }

Effect worst_effect(const std::vector<Finding>& findings) {
  return effect_on_verdict(*std::ranges::max_element(findings, {}, effect_on_verdict));
}

Json checks_json(const std::vector<Finding>& findings) {
  Json checks = Json::array();
  for (const Finding& finding : findings) checks.push_back(finding_json(finding));
  return checks;
}

Json champion_gate(const std::vector<Finding>& findings) {
  constexpr std::array kHeadlines{"Production meets the limits that it can be held to.",
                                  "It is not clear that production itself meets the limits.",
                                  "Production would itself be blocked today."};
  const auto worst = std::to_underlying(worst_effect(findings));
  return {{"status", kStatuses.at(worst)}, {"headline", kHeadlines.at(worst)}, {"checks", checks_json(findings)}};
}

// The five numbers of every result. They ignore weights. Amounts count as answers only if a criterion says so.
Json headline_metrics(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  const Tally& tally = evidence.tally;
  const bool are_marked =
      pairs.is_classification() || pairs.grades_are_marks || evidence.policy.is_set("criteria.min_accuracy_gain");
  const bool can_agree = pairs.is_classification() || evidence.policy.is_set("criteria.min_agreement_rate");
  const bool both_decide = pairs.models[0].prediction && pairs.models[1].prediction;
  const auto accuracy_of = [&](size_t model) {
    return are_marked && pairs.models[model].prediction ? tally.right(model) / tally.labelled : kUnknown;
  };
  return json_numbers({{"shadow_accuracy", accuracy_of(kShadow)},
                       {"production_accuracy", accuracy_of(kProduction)},
                       {"accuracy_gain", are_marked && both_decide ? tally.accuracy_gain() : kUnknown},
                       {"shadow_latency_p95", evidence.latencies[kShadow].percentile(95)},
                       {"agreement_rate", can_agree && both_decide ? tally.agreed / tally.paired : kUnknown}});
}

Json account(const Evidence& evidence) {
  const Tally& tally = evidence.tally;
  const Pairs& pairs = evidence.pairs;
  const Joined& joined = pairs.source;
  const auto rows_of = [&](size_t model) {
    return tally.requests(model) + joined.duplicates[model] + pairs.selection.filtered_out[model];
  };
  const double duplicates =
      joined.duplicates[kProduction] + (joined.pairing == Pairing::same_row ? 0 : joined.duplicates[kShadow]);
  Json data = json_numbers({{"production_rows", rows_of(kProduction)},
                            {"shadow_rows", rows_of(kShadow)},
                            {"excluded", pairs.selection.excluded},
                            {"duplicates", duplicates},
                            {"paired", tally.paired},
                            {"production_only", tally.only[kProduction]},
                            {"shadow_only", tally.only[kShadow]},
                            {"production_failed", std::ceil(tally.failed[kProduction])},
                            {"shadow_failed", std::ceil(tally.failed[kShadow])},
                            {"labelled", tally.labelled},
                            {"unmatched_labels", joined.unmatched_labels}});
  if (joined.duplicate_labels > 0) data["duplicate_labels"] = json_number(joined.duplicate_labels);
  if (pairs.selection.labels_filtered_out > 0)
    data["excluded_labels"] = json_number(pairs.selection.labels_filtered_out);
  return data;
}

// With what was inferred written in.
Json applied_policy(const Evidence& evidence) {
  Json policy = Json::object();
  policy["task"] = kTaskNames.at(static_cast<size_t>(evidence.pairs.task));
  policy.update(evidence.policy.applied);
  if (evidence.metric != nullptr) {
    Json comparison = Json::object();
    comparison["metric"] = evidence.metric->name;
    comparison.update(policy["comparison"]);
    policy["comparison"] = comparison;
  }
  return policy;
}

std::string headline(const std::vector<Finding>& findings, Effect worst) {
  const auto count = [&](Effect effect) {
    return static_cast<double>(std::ranges::count_if(
        findings, [&](const Finding& finding) { return finding.flag.effect == effect && !finding.is_quiet; }));
  };
  const std::string reviews =
      format_count(count(Effect::review), "check") + (count(Effect::review) == 1 ? " needs" : " need") + " review.";
  if (worst == Effect::review) return "Do not promote yet: " + reviews;
  if (worst == Effect::block) {
    return "Do not promote: " + format_count(count(Effect::block), "check") + " failed" +
           (count(Effect::review) > 0 ? " and " + reviews : ".");
  }
  const auto is_noted = [](const Finding& finding) {
    return finding.flag.name != kOk.name && finding.flag.name != kNotApplicable.name;
  };
  return std::ranges::any_of(findings, is_noted) ? "Promote: nothing blocks it or needs review."
                                                 : "Promote: every check passed.";
}

// How to enable a check that was skipped is said beside it, and is no next step.
std::vector<std::string> next_steps(const std::vector<Finding>& findings) {
  std::vector<std::string> steps;
  for (const Finding& finding : findings) {
    const std::string& text = finding.advice.text;
    if (!text.empty() && !std::holds_alternative<Skipped>(finding.measure) && !std::ranges::contains(steps, text))
      steps.push_back(text);
  }
  return steps;
}

}  // namespace

Json make_result(const Evidence& evidence, const Findings& findings) {
  const auto& [of_production, of_shadow] = findings;
  const Effect worst = worst_effect(of_shadow);
  Json result = {{"promote", worst == Effect::none}, {"metrics", headline_metrics(evidence)}};
  if (!evidence.policy.has_report) return result;

  constexpr std::array kPairings{"id", "position", "row"};
  Json& report = result["report"];
  report["schema_version"] = kSchemaVersion;
  report["status"] = kStatuses.at(std::to_underlying(worst));
  report["headline"] = headline(of_shadow, worst);
  report["task"] = kTaskNames.at(std::to_underlying(evidence.pairs.task));
  report["paired_by"] = kPairings.at(std::to_underlying(evidence.pairs.source.pairing));
  report["policy"] = applied_policy(evidence);
  report["data"] = account(evidence);
  report["checks"] = checks_json(of_shadow);
  report["next"] = next_steps(of_shadow);
  if (!of_production.empty()) report["champion_gate"] = champion_gate(of_production);
  Json& charts = report["charts"] = Json::object();
  for (const Finding& finding : of_shadow) charts.update(finding.charts);
  if (Json latency = latency_chart(evidence); !latency.is_null()) charts["latency"] = std::move(latency);
  return result;
}

}  // namespace shadowgate

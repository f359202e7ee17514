#include "judge/compared.hpp"

namespace shadowgate::checks::challenger_guardrails {

constexpr const char* kSetting = "comparison.guardrails";
constexpr Flag kRegressed{"GUARDRAIL_REGRESSED", Effect::block};

void plan(const Evidence& evidence, Plan& plan) {
  const Json& guardrails = evidence.policy.at(kSetting);
  // A pass needs every guardrail, so only the findings of harm add up (Schultzberg, Ankargren and Frånberg 2024).
  const double tail = evidence.policy.comparison.tail();
  const double harm_tail = tail / static_cast<double>(guardrails.size());
  for (const auto& [key, value] : guardrails.items()) {
    const Metric& metric = metric_named(guardrails.is_array() ? value.get<std::string>() : key);
    require_support(metric, evidence.pairs, kSetting);
    const std::string setting = kSetting + ("." + key);
    const Margin margin = Margin::from(guardrails.is_array() ? Json() : value, setting);
    require_telling_margin(margin, metric, evidence.pairs, setting);
    const Asked asked = plan.ask({.metric = &metric, .aim = Aim::difference, .tail = tail, .harm_tail = harm_tail});
    plan.judge([=](const Estimates& estimates) {
      const Compared compared = compare(estimates[asked], margin);
      Finding finding = describe(estimates[asked], compared);
      finding.title += " (guardrail)";
      finding.flag = flag_for(compared.outcome, kRegressed, kUncertain);
      if (compared.outcome == Outcome::uncertain && finding.subject == "ece")
        finding.detail += " Below about 10,000 rows, brier is the sharper guardrail.";
      if (compared.outcome == Outcome::uncertain)
        finding.advice = {
            .text = "Collect more labelled requests, or give the guardrail a margin that these can rule out."};
      return finding;
    });
  }
}

Check define() {
  constexpr const char* kListOrMargins = R"("anyOf": [
      {"type": "array", "uniqueItems": true, "items": {"$ref": "#/$defs/metric"}},
      {"type": "object", "propertyNames": {"$ref": "#/$defs/metric"},
       "additionalProperties": {"type": ["number", "string"], "minimum": 0}}])";
  return {.name = "challenger_guardrails",
          .category = Category::guardrails,
          .flags = {kRegressed, kUncertain},
          .uses = {Use::main_metric},
          .asked_by = {{kSetting,
                        "Guardrails",
                        "Other metrics that must not get worse: a list, or each with its margin.",
                        kListOrMargins,
                        kUnknown,
                        {Use::named_metrics}}},
          .plan = plan};
}

}  // namespace shadowgate::checks::challenger_guardrails

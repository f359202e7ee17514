#include "judge/compared.hpp"

namespace shadowgate::checks::challenger_guardrails {

constexpr const char* kSetting = "comparison.guardrails";
constexpr Flag kRegressed{"GUARDRAIL_REGRESSED", Effect::block};

void plan(const Evidence& evidence, Plan& plan) {
  const Json& guardrails = evidence.policy.at(kSetting);
  const double tail = evidence.policy.comparison.tail() / static_cast<double>(guardrails.size());
  for (const auto& [key, value] : guardrails.items()) {
    const Metric& metric = metric_named(value.is_string() ? value.get<std::string>() : key);
    require_support(metric, evidence.pairs, kSetting);
    const auto margin = value.is_number() ? std::optional(value.get<double>()) : std::nullopt;
    const Asked asked = plan.ask({.metric = &metric, .aim = Aim::difference, .tail = tail});
    plan.judge([=](const Estimates& estimates) {
      const Compared compared = compare(estimates[asked], margin);
      Finding finding = describe(estimates[asked], compared);
      finding.title += " (guardrail)";
      finding.flag = flag_for(compared.outcome, kRegressed, kUncertain);
      if (compared.outcome == Outcome::uncertain && finding.subject == "ece")
        finding.detail += " Below about 10,000 rows, brier is the sharper guardrail.";
      return finding;
    });
  }
}

Check define() {
  constexpr const char* kListOrMargins = R"("anyOf": [
      {"type": "array", "uniqueItems": true, "items": {"$ref": "#/$defs/metric"}},
      {"type": "object", "propertyNames": {"$ref": "#/$defs/metric"},
       "additionalProperties": {"type": "number", "minimum": 0}}])";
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

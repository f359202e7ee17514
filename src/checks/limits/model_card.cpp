#include "judge/check.hpp"

namespace shadowgate::checks::model_card {

constexpr const char* kSetting = "limits.compliance.required_fields";
constexpr const char* kCard = "model_card";

// A name that is no key is a path with dots.
bool is_filled_in(const Json& card, std::string_view name) {
  if (!card.is_object()) return false;
  // NOLINTNEXTLINE(readability-use-anyofallof): items() is not a range.
  for (const auto& [key, value] : card.items()) {
    const bool is_blank = value.is_string() ? trim(value.get_ref<const std::string&>()).empty() : value.empty();
    if (field_key(key) == field_key(name) && !is_blank) return true;
    if (name.starts_with(key + ".") && is_filled_in(value, name.substr(key.size() + 1))) return true;
  }
  return false;
}

void plan(const Evidence& evidence, Plan& plan) {
  const std::vector<std::string> required = evidence.policy.at(kSetting);
  std::vector<std::string> missing = required;
  std::erase_if(missing, [&](const std::string& name) { return is_filled_in(evidence.policy.at(kCard), name); });
  Finding finding{
      .title = "Fields missing from the model card",
      .measure = Counted{static_cast<double>(missing.size())},
      .detail = "The model card " + (missing.empty() ? "has " + list_of(required) : "lacks " + list_of(missing)) + ".",
      .values = {{"missing", missing}}};
  if (!missing.empty()) {
    finding.flag = kLimitExceeded;
    finding.advice = {.text = "Fill in " + list_of(missing) + " under model_card.", .setting = kCard};
  }
  plan.report(finding);
}

Check define() {
  return {.name = "model_card",
          .category = Category::limits,
          .flags = {kLimitExceeded},
          .asked_by = {{kSetting, "Required card fields", "Fields that model_card must fill in.",
                        R"("type": "array", "minItems": 1, "items": {"$ref": "#/$defs/field"})"}},
          .settings = {{kCard, "Model card", "Facts about the shadow, for limits.compliance.required_fields.",
                        R"("type": "object")"}},
          .plan = plan};
}

}  // namespace shadowgate::checks::model_card

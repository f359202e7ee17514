#include "judge/check_settings.hpp"

#include <algorithm>

namespace shadowgate {
namespace {

void add_setting(Json& section, std::string_view path, const Setting& setting) {
  Json& settings = section.contains("anyOf") ? section["anyOf"].back()["properties"] : section["properties"];
  const size_t dot = path.find('.');
  Json& inner = settings[std::string(path.substr(0, dot))];
  if (dot == std::string_view::npos) {
    inner = {{"title", setting.title}, {"description", setting.description}};
    inner.update(Json::parse(std::string("{") + setting.rule + "}"));
    if (!std::isnan(setting.by_default)) inner["default"] = json_number(setting.by_default);
    return;
  }
  if (inner.is_null()) {
    inner = {{"type", "object"}, {"additionalProperties", false}};
    if (section.contains("minProperties")) inner["minProperties"] = 1;
  }
  add_setting(inner, path.substr(dot + 1), setting);
}

std::vector<Setting> settings_of(const Check& check) {
  std::vector<Setting> all = check.asked_by;
  all.append_range(check.settings);
  return all;
}

void note_setting(const Setting& setting, Policy& policy) {
  for (const Use use : setting.uses) policy.uses[use] = setting.path;
  if (!std::ranges::contains(setting.uses, Use::named_metrics)) return;
  const Json& named = policy.at(setting.path);
  for (const auto& [key, value] : named.items()) {
    if (named.is_object()) policy.named_metrics.push_back({.name = key, .setting = setting.path + ("." + key)});
    if (named.is_array()) policy.named_metrics.push_back({.name = value, .setting = setting.path});
  }
}

void note_check(const Check& check, Policy& policy) {
  const bool lacks_metric = std::ranges::contains(check.uses, Use::main_metric) && !policy.comparison.uses_labels();
  const bool runs = check.runs_under(policy);
  for (const Setting& setting : settings_of(check)) {
    if (lacks_metric) policy.refuse_if_changed(setting.path, kNoMetric);
    if (runs && policy.is_set(setting.path)) note_setting(setting, policy);
  }
  if (runs && !lacks_metric) {
    for (const Use use : check.uses) policy.uses.try_emplace(use);
  }
  if (runs || check.asked_by.empty()) return;
  for (const Setting& setting : check.settings) {
    policy.refuse_if_changed(setting.path,
                             std::string("only ") + check.asked_by[0].path + " uses it. Add that, or remove it");
  }
}

}  // namespace

void add_to_schema(std::span<const Check> checks, Json& schema) {
  std::vector<std::string> keys;
  for (const Check& check : checks) {
    for (const Setting& setting : settings_of(check)) add_setting(schema, setting.path, setting);
    const std::string prefix = std::string(check.name) + ".";
    for (const Flag& flag : check.flags) {
      if (!std::ranges::contains(keys, flag.name)) keys.emplace_back(flag.name);
      keys.push_back(prefix + std::string(flag.name));
    }
    keys.push_back(prefix + std::string(kNotApplicable.name));
  }
  schema["properties"]["effects"]["propertyNames"] = {{"type", "string"}, {"enum", keys}};
}

void note_uses(std::span<const Check> checks, Policy& policy) {
  for (const Check& check : checks) note_check(check, policy);
  for (const auto& [key, effect] : policy.effects) {
    const auto can_raise = [&](const Check& check) {
      return check.runs_under(policy) && (key.starts_with(std::string(check.name) + ".") ||
                                          std::ranges::contains(check.flags, std::string_view(key), &Flag::name));
    };
    if (std::ranges::none_of(checks, can_raise)) {
      fail_setting("effects." + key,
                   "can have no effect, because no check of this policy raises that flag. Remove it.");
    }
  }
}

}  // namespace shadowgate

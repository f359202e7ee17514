#include "report/finding_json.hpp"

namespace shadowgate {
namespace {

// For a table: the finding's number, and what that has to be.
struct Summary {
  std::string value;
  std::string limit;
};

const char* side_of(Limit limit) { return limit.is_floor ? "at least " : "at most "; }

Summary summarise(const Compared& compared) {
  const auto& [delta, interval] = compared.change;
  if (!std::isfinite(delta)) return {};
  if (!compared.needs.empty()) return {format_change(delta, interval), compared.needs};
  return {format_change(delta, interval),
          "above " + (compared.must_exceed ? format_exact(*compared.must_exceed) : format_number(-compared.margin, 3))};
}

Summary summarise(const Limited& limited) {
  const auto& [value, interval] = limited.measured;
  return {std::isnan(value) ? "" : format_beside(value, limited.limit.bound) + format_interval(interval),
          side_of(limited.limit) + format_exact(limited.limit.bound)};
}

Summary summarise(const Counted& counted) {
  return {counted.spell_value() + format_interval(counted.interval.value_or(Interval())),
          side_of(counted.limit) + counted.spell_limit()};
}

Summary summarise(const Noted& noted) { return {.value = noted.value}; }
Summary summarise(const Skipped& /*skipped*/) { return {}; }

Json advice_json(const Advice& advice) {
  Json json = {{"text", advice.text}};
  if (!advice.rows.empty()) json["rows"] = advice.rows;
  if (!advice.setting.empty()) json["setting"] = advice.setting;
  if (advice.fineness > 0) json["fineness"] = json_number(advice.fineness);
  return json;
}

}  // namespace

Json finding_json(const Finding& finding) {
  constexpr std::array kKinds{"compared", "limited", "counted", "noted", "skipped"};
  constexpr std::array kCategories{"criteria",  "quality",    "guardrails", "segments", "fairness",
                                   "behaviour", "operations", "limits",     "data",     "outlook"};
  const Summary summary = std::visit([](const auto& measure) { return summarise(measure); }, finding.measure);
  Json json = {{"name", finding.check->name},
               {"subject", finding.subject ? Json(*finding.subject) : Json()},
               {"category", kCategories.at(std::to_underlying(finding.check->category))},
               {"kind", kKinds.at(finding.measure.index())},
               {"flag", finding.flag.name},
               {"effect", kEffectNames.at(std::to_underlying(finding.flag.effect))},
               {"detail", finding.detail},
               {"values", values_of(finding)},
               {"summary", {{"title", finding.title}, {"value", summary.value}, {"limit", summary.limit}}}};
  if (!finding.advice.text.empty()) json["advice"] = advice_json(finding.advice);
  if (finding.is_quiet) json["quiet"] = true;
  return json;
}

}  // namespace shadowgate

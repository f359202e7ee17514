#include "judge/finding.hpp"

#include "judge/wording.hpp"

namespace shadowgate {

std::string Counted::spell_value() const {
  if (style == Style::share) return percent_beside(value, limit.bound);
  if (style == Style::ratio) return std::isfinite(value) ? format_beside(value, limit.bound) + "×" : "up from 0";
  return (style == Style::change && value > 0 ? "+" : "") + format_beside(value, limit.bound);
}

std::string Counted::spell_limit() const {
  if (style == Style::share) return format_percent(limit.bound, 10);
  return format_exact(limit.bound) + (style == Style::ratio ? "×" : "");
}

Finding skipped(std::string title, std::string why, Advice advice) {
  return {.title = std::move(title),
          .measure = Skipped(),
          .flag = kNotApplicable,
          .detail = std::move(why),
          .advice = std::move(advice)};
}

void Finding::raise(Flag found, const std::string& sentence, Advice remedy) {
  flag = found;
  detail += sentence;
  advice = std::move(remedy);
  is_quiet = false;
}

Finding nothing_found(std::string title, std::string detail) {
  return {.title = std::move(title), .detail = std::move(detail), .is_quiet = true};
}

Finding needs_single_values(std::string title, const std::string& opening) {
  return skipped(std::move(title), opening + ", because a table of counts does not hold each request's own values.",
                 {"Judge a sample of the raw logs too."});
}

Finding not_compared(std::string title, const std::string& reason, std::optional<std::string> subject) {
  Finding finding = skipped(std::move(title), "Not compared, because " + reason + ".");
  finding.subject = std::move(subject);
  return finding;
}

void add_interval(Json& values, const Interval& interval) {
  values["ci_low"] = json_number(interval.low);
  values["ci_high"] = json_number(interval.high);
}

Json values_of(const Finding& finding) {
  Json values = Json::object();
  if (const auto* compared = std::get_if<Compared>(&finding.measure)) {
    constexpr std::array kOutcomes{"worse", "improved", "non_inferior", "uncertain"};
    values = json_numbers({{"production", compared->values[kProduction]},
                           {"shadow", compared->values[kShadow]},
                           {"delta", compared->change.value}});
    add_interval(values, compared->change.interval);
    values["margin"] = json_number(compared->margin);
    values["outcome"] = kOutcomes.at(std::to_underlying(compared->outcome));
  } else if (const auto* limited = std::get_if<Limited>(&finding.measure)) {
    values = json_numbers({{"value", limited->measured.value}, {"limit", limited->limit.bound}});
    values["bound"] = limited->limit.is_floor ? "floor" : "ceiling";
    add_interval(values, limited->measured.interval);
  } else if (const auto* counted = std::get_if<Counted>(&finding.measure)) {
    values = json_numbers({{"value", counted->value}, {"limit", counted->limit.bound}});
    if (counted->interval) add_interval(values, *counted->interval);
  }
  values.update(finding.values);
  return values;
}

}  // namespace shadowgate

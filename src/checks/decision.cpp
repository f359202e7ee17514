#include "checks/decision.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "checks/rounding.hpp"

namespace shadowgate {
namespace {

std::string in_words(const Interval& interval, double rows) {
  // On so many requests two digits would give both ends alike, so the interval's width sets them.
  constexpr double kManyRows = 5e7;
  const double widths = std::max(-interval.low, interval.high) / (interval.high - interval.low);
  const int digits = rows < kManyRows || !(widths > 1) ? 2 : 2 + static_cast<int>(std::min(std::log10(widths), 8.0));
  const std::string low = format_number(std::abs(interval.low), digits);
  const std::string high = format_number(std::abs(interval.high), digits);
  if (interval.low >= 0) return "better by " + low + " to " + high;
  if (interval.high <= 0) return "worse by " + high + " to " + low;
  return "anywhere from " + low + " worse to " + high + " better";
}

std::string sentence(const Estimate& estimate, double margin, Outcome outcome, const std::string& scope) {
  const std::string metric = in_sentence(estimate.metric->title);
  if (!std::isfinite(estimate.delta()))
    return "Cannot compare " + metric + scope + ": " + estimate.why_no_interval + ".";

  const std::string allowed = "the margin of " + format_number(margin, 3);
  const std::array<std::string, 4> verdicts{
      "The shadow is worse" + scope + " by more than " + allowed, "The shadow is better" + scope,
      "The shadow is as good" + scope + ", to within " + allowed,
      "Cannot rule out that the shadow is worse" + scope + " by more than " + allowed};
  const auto& [before, after] = estimate.values;
  std::string text = verdicts.at(static_cast<size_t>(outcome)) + ": " + metric +
                     (before == after ? " stays at " : " goes from " + format_beside(before, after) + " to ") +
                     format_beside(after, before) + " on " + format_count(estimate.rows, "request");
  if (!estimate.interval.is_known()) return text + ", but " + estimate.why_no_interval + ".";
  return text + ". Allowing for chance, it is " + in_words(estimate.interval, estimate.rows) + ".";
}

}  // namespace

std::string in_sentence(const std::string& title) {
  const bool keeps_capital = title.size() < 4 || (title[1] >= 'A' && title[1] <= 'Z');
  const bool is_name = title.starts_with("Brier") || title.starts_with("Poisson") || title.starts_with("Lorenz");
  return keeps_capital || is_name ? title : fold_case(title);
}

Outcome decide(const Interval& interval, double margin, double min_improvement) {
  if (interval.high < -margin) return Outcome::worse;
  if (interval.low > min_improvement) return Outcome::improved;
  return interval.low > -margin ? Outcome::non_inferior : Outcome::uncertain;
}

const char* name_of(Outcome outcome) {
  constexpr std::array kNames{"worse", "improved", "non_inferior", "uncertain"};
  return kNames.at(static_cast<size_t>(outcome));
}

double margin_for(const Estimate& estimate, std::optional<double> absolute) {
  return absolute.value_or(std::abs(estimate.values[kProduction]) / 100);
}

Question main_question(const Evidence& evidence) {
  return {.metric = evidence.metric, .aim = Aim::difference, .tail = evidence.policy.comparison.tail()};
}

Outcome main_outcome(const Estimate& estimate, double margin, const Comparison& settings) {
  const bool reads_point = settings.on_uncertain == OnUncertain::point;
  return decide(reads_point ? Interval{.low = estimate.delta(), .high = estimate.delta()} : estimate.interval, margin,
                settings.min_improvement);
}

bool main_passes(Outcome outcome, const Comparison& settings) {
  return settings.require_superior ? outcome == Outcome::improved : is_acceptable(outcome);
}

void add_interval(Json& values, const Interval& interval) {
  values["ci_low"] = json_number(interval.low);
  values["ci_high"] = json_number(interval.high);
}

std::string format_interval(const Interval& interval) {
  return interval.is_known() ? " (" + format_number(interval.low, 3) + " to " + format_number(interval.high, 3) + ")"
                             : "";
}

std::string format_change(double delta, const Interval& interval) {
  if (!interval.is_known() || interval.high == interval.low) return format_signed(delta);
  // All three are rounded to the same place, which the interval's width sets.
  const double step = std::pow(10.0, std::floor(std::log10(interval.high - interval.low)) - 2);
  const auto format = [step](double value) { return format_signed(std::round(value / step) * step, 10); };
  return format(delta) + " (" + format(interval.low) + " to " + format(interval.high) + ")";
}

Finding describe_comparison(const Estimate& estimate, double margin, Outcome outcome, const std::string& scope) {
  Finding finding{.subject = estimate.metric->name,
                  .title = estimate.metric->title,
                  .detail = sentence(estimate, margin, outcome, scope)};
  if (std::isfinite(estimate.delta())) {
    finding.value = format_change(estimate.delta(), estimate.interval);
    finding.limit = "above " + format_number(-margin, 3);
  }
  Json& values = finding.values;
  values["production"] = json_number(estimate.values[kProduction]);
  values["shadow"] = json_number(estimate.values[kShadow]);
  values["delta"] = json_number(estimate.delta());
  add_interval(values, estimate.interval);
  values["margin"] = json_number(margin);
  values["outcome"] = name_of(outcome);
  values["rows"] = json_number(estimate.rows);
  values["method"] = estimate.method;
  values["p_value"] = json_number(estimate.p_value);
  if (estimate.counted_rows < estimate.rows)
    values["rows_left_out"] = json_number(estimate.rows - estimate.counted_rows);
  if (estimate.undefined_resamples > 0) values["undefined_resamples"] = json_number(estimate.undefined_resamples);
  if (std::isfinite(estimate.harm_allowed)) values["harm_allowed"] = json_number(estimate.harm_allowed);
  note_rounding(finding, estimate.most_rounding());
  if (outcome == Outcome::uncertain && estimate.metric->needs_absolute_margin &&
      margin == margin_for(estimate, std::nullopt)) {
    finding.detail += " One percent of this metric is a very small margin: set an absolute one.";
  }
  return finding;
}

void flag_outcome(Finding& finding, Outcome outcome, const char* worse, Effect if_worse, Effect if_uncertain) {
  if (outcome == Outcome::worse) finding.raise(worse, if_worse);
  if (outcome == Outcome::uncertain) finding.raise(kUncertain, if_uncertain);
}

}  // namespace shadowgate

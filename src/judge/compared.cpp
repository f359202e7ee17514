#include "judge/compared.hpp"

#include <algorithm>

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

double size_of(Margin margin, const Estimate& estimate) {
  // Through percent, so that the usual margin is exactly a hundredth.
  return margin.is_share ? std::abs(estimate.values[kProduction]) * (margin.size * 100) / 100 : margin.size;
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
  std::string text = verdicts.at(std::to_underlying(outcome)) + ": " + metric +
                     (before == after ? " stays at " : " goes from " + format_beside(before, after) + " to ") +
                     format_beside(after, before) + " on " + format_count(estimate.rows, "request");
  if (estimate.counted_rows < estimate.rows)
    text += ", of which it leaves out " + format_count(estimate.rows - estimate.counted_rows);
  if (!estimate.interval.is_known()) return text + ", but " + estimate.why_no_interval + ".";
  return text + ". Allowing for chance, it is " + in_words(estimate.interval, estimate.rows) + ".";
}

}  // namespace

Outcome decide(const Interval& interval, double margin, double min_improvement) {
  if (interval.high < -margin) return Outcome::worse;
  if (interval.low > min_improvement) return Outcome::improved;
  return interval.low > -margin ? Outcome::non_inferior : Outcome::uncertain;
}

Compared compare(const Estimate& estimate, Margin margin) {
  const double size = size_of(margin, estimate);
  return {.values = estimate.values,
          .change = estimate.change(),
          .margin = size,
          .outcome = decide(estimate.interval, size)};
}

void require_telling_margin(Margin margin, const Metric& metric, const Pairs& pairs, const std::string& setting) {
  const std::optional<Mean> mean = metric.as_mean == nullptr ? std::nullopt : metric.as_mean(pairs);
  const double range = mean ? mean->range.high - mean->range.low : metric.range;
  const bool is_whole = margin.is_share ? margin.size >= 1 && metric.higher_is_better : margin.size >= range;
  if (!metric.is_bounded || !is_whole) return;
  const std::string size = margin.is_share ? format_percent(margin.size, 10) : format_exact(margin.size);
  fail_setting(setting,
               size + " spans the whole range of " + metric.name + ", so every shadow would pass. Give a smaller one" +
                   (margin.is_share ? "." : ", or write \"" + size + "%\" for a share of production's value."));
}

Question main_question(const Evidence& evidence) {
  return {.metric = evidence.metric, .aim = Aim::difference, .tail = evidence.policy.comparison.tail()};
}

Compared compare_main(const Estimate& estimate, const Comparison& settings, Margin margin) {
  Compared compared = compare(estimate, margin);
  const Interval point{.low = estimate.delta(), .high = estimate.delta()};
  compared.outcome = decide(settings.on_uncertain == OnUncertain::point ? point : estimate.interval, compared.margin,
                            settings.min_improvement);
  if (settings.require_superior) compared.must_exceed = settings.min_improvement;
  return compared;
}

bool passes(const Compared& compared) {
  return compared.must_exceed ? compared.outcome == Outcome::improved : is_acceptable(compared.outcome);
}

Finding describe(const Estimate& estimate, const Compared& compared, const std::string& scope) {
  Finding finding{.subject = estimate.metric->name,
                  .title = estimate.metric->title,
                  .measure = compared,
                  .detail = sentence(estimate, compared.margin, compared.outcome, scope)};
  Json& values = finding.values;
  values["rows"] = json_number(estimate.rows);
  values["method"] = estimate.method;
  values["p_value"] = json_number(estimate.p_value);
  if (estimate.counted_rows < estimate.rows)
    values["rows_left_out"] = json_number(estimate.rows - estimate.counted_rows);
  if (estimate.undefined_resamples > 0) values["undefined_resamples"] = json_number(estimate.undefined_resamples);
  if (std::isfinite(estimate.harm_allowed)) values["harm_allowed"] = json_number(estimate.harm_allowed);
  if (compared.outcome == Outcome::uncertain && estimate.metric->needs_absolute_margin &&
      compared.margin == size_of({}, estimate)) {
    finding.detail += " One percent of this metric is a very small margin: set an absolute one.";
  }
  return finding;
}

}  // namespace shadowgate

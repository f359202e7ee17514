#include "checks/comparison/outlook.hpp"

#include <algorithm>

#include "judge/compared.hpp"
#include "stats/distributions.hpp"

namespace shadowgate {
namespace {

constexpr double kMostPracticalRows = 1e10;
constexpr double kChanceToMiss = 0.2;
// The textbook number stands unless the guard would cost it more than five points of power.
constexpr double kChanceToMissWithGuard = 0.25;

// `room` is how far the observed change lies above the bar that the interval must clear.
double rows_needed(const Estimate& estimate, double room, const Comparison& settings) {
  if (!(room > 0) || !estimate.interval.is_known()) return kUnknown;
  const auto z_at = [&](double rows) {
    return normal_z(settings.sequential ? sequential_tail(settings.tail(), rows) : settings.tail());
  };
  // The noise shrinks as 1 / sqrt(rows). The rest of the interval allows for unseen harm, and shrinks as 1 / rows.
  const double error = std::sqrt(std::fmax(0, estimate.variance));
  const double guard = std::max(0.0, estimate.delta() - estimate.interval.low - z_at(estimate.rows) * error);
  const auto rows_if_judged_at = [&](double z) {
    const auto growth = [&](double chance_to_miss, double allowance) {
      const double noise = (z + normal_z(chance_to_miss)) * error;
      const double root = (noise + std::sqrt(noise * noise + 4 * allowance * room)) / (2 * room);
      return root * root;
    };
    return estimate.rows * std::max(growth(kChanceToMiss, 0), growth(kChanceToMissWithGuard, guard));
  };
  double rows = rows_if_judged_at(z_at(estimate.rows));
  // A confidence sequence's z grows slowly with the rows, so a few rounds settle both.
  for (int round = 0; settings.sequential && round < 7; ++round) rows = rows_if_judged_at(z_at(rows));
  return rows <= kMostPracticalRows ? std::floor(rows) + 1 : kUnknown;
}

// Up to the last labelled request, since the newest requests are still waiting for their labels.
double labelled_days(const Pairs& pairs) {
  double first = kUnknown;
  double last = kUnknown;
  for_each_row(pairs.time.size(), [&](Row row) {
    if (!pairs.is_paired(row) || !pairs.is_labelled(row)) return;
    first = std::fmin(first, pairs.time.number(row));
    last = std::fmax(last, pairs.time.number(row));
  });
  return last > first ? (last - first) * seconds_per_unit(first) / 86400 : kUnknown;
}

std::string about(double value) {
  const double step = std::pow(10.0, std::max(0.0, std::floor(std::log10(value)) - 1));
  return format_count(std::ceil(value / step) * step);
}

}  // namespace

void advise_on_rows(const Evidence& evidence, const Estimate& estimate, const Compared& compared, Finding& finding) {
  const Comparison& settings = evidence.policy.comparison;
  const double needed =
      rows_needed(estimate, estimate.delta() - compared.must_exceed.value_or(-compared.margin), settings);
  const double days = (needed - estimate.rows) / estimate.rows * labelled_days(evidence.pairs);
  finding.values["rows_needed"] = json_number(needed);
  if (evidence.pairs.time) finding.values["days_needed"] = json_number(days);
  std::string& text = finding.advice.text;
  if (estimate.rows == 0) {
    text = "Wait for the labels, then run this again.";
  } else if (!estimate.interval.is_known() && evidence.pairs.cluster) {
    text = std::string("Collect labelled requests from more ") + noun_for(evidence.pairs.clustering) + "s.";
  } else if (!estimate.interval.is_known()) {
    text = "Collect more labelled requests: there are too few to say how many it will take.";
  } else if (std::isnan(needed)) {
    text =
        "More requests are unlikely to bring a pass: if the observed change is the true one, no practical number "
        "would.";
  } else {
    text = "Collect about " + about(needed - estimate.rows) + " more labelled requests" +
           (std::isnan(days) ? "" : ", or " + format_count(std::ceil(days), "more day") + " at the present rate,") +
           " for an 80% chance to pass if the observed change is the true one.";
    if (settings.sequential) return;
    text += " To check more than once on the way, set comparison.sequential.";
    finding.advice.setting = "comparison.sequential";
  }
}

Looks ask_for_looks(const Evidence& evidence, const Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (!evidence.policy.comparison.sequential || !pairs.time.has_values()) return {};
  const Quantiles times(pairs.time, pairs.count);
  Looks looks;
  for (const unsigned percent : {5U, 10U, 20U, 30U, 45U, 60U, 80U, 100U}) {
    const double time = times.percentile(percent);
    if (!looks.empty() && looks.back().first == time) looks.pop_back();
    Question question = main_question(evidence);
    if (percent < 100) question.subset = subset_where(pairs, [&](Row row) { return pairs.time.number(row) <= time; });
    looks.emplace_back(time, plan.ask(question));
  }
  return looks;
}

Json draw_timeline(const Looks& looks, const Estimates& estimates) {
  if (looks.empty()) return nullptr;
  const double unit = seconds_per_unit(looks.front().first);
  Json points = Json::array();
  for (const auto& [time, asked] : looks) {
    const Estimate& estimate = estimates[asked];
    if (!estimate.interval.is_known()) continue;
    points.push_back(json_numbers(
        {{"time", std::isnan(unit) ? time : time * unit}, {"rows", estimate.rows}, {"delta", estimate.delta()}}));
    add_interval(points.back(), estimate.interval);
  }
  return points.size() > 1 ? Json{{"is_date", !std::isnan(unit)}, {"points", points}} : Json();
}

}  // namespace shadowgate

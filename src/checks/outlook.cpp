#include "checks/outlook.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "checks/decision.hpp"
#include "checks/groups.hpp"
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

// Numeric times count from 1970 in seconds or finer units, which their size tells apart. Others have no known unit.
double seconds_per_unit(double time) {
  for (const double scale : {1.0, 1e3, 1e6, 1e9}) {
    if (time / scale > 3e8 && time / scale < 1e10) return 1 / scale;
  }
  return kUnknown;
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

void advise_on_rows(const Evidence& evidence, const Estimate& estimate, Findings& findings) {
  const Comparison& settings = evidence.policy.comparison;
  const double margin = margin_for(estimate, settings.margin);
  const Outcome outcome = main_outcome(estimate, margin, settings);
  if (outcome == Outcome::worse || main_passes(outcome, settings)) return;

  const double needed = rows_needed(
      estimate, estimate.delta() + (settings.require_superior ? -settings.min_improvement : margin), settings);
  const double days = (needed - estimate.rows) / estimate.rows * labelled_days(evidence.pairs);
  Json& values = findings.list.back().values;
  values["rows_needed"] = json_number(needed);
  if (evidence.pairs.time) values["days_needed"] = json_number(days);
  if (!estimate.interval.is_known()) {
    findings.next.emplace_back(estimate.rows == 0
                                   ? "Wait for the labels, then run this again."
                                   : "Collect more labelled requests: there are too few to say how many it will take.");
  } else if (std::isnan(needed)) {
    findings.next.emplace_back(
        "More requests are unlikely to bring a pass: if the observed change is the true one, no practical number "
        "would.");
  } else {
    const std::string wait =
        std::isnan(days) ? "" : ", or " + format_count(std::ceil(days), "more day") + " at the present rate,";
    findings.next.push_back(
        "Collect about " + about(needed - estimate.rows) + " more labelled requests" + wait +
        " for an 80% chance to pass if the observed change is the true one." +
        (settings.sequential ? "" : " To check more than once on the way, set comparison.sequential."));
  }
}

Judge plan_timeline(const Evidence& evidence, Jobs& jobs) {
  const Pairs& pairs = evidence.pairs;
  if (!evidence.policy.comparison.sequential || !pairs.time.has_values()) return report_now({});
  const Quantiles times(pairs.time, pairs.count);
  std::vector<std::pair<double, const Estimate*>> looks;
  for (const unsigned percent : {5U, 10U, 20U, 30U, 45U, 60U, 80U, 100U}) {
    const double time = times.percentile(percent);
    if (!looks.empty() && looks.back().first == time) looks.pop_back();
    Question question = main_question(evidence);
    if (percent < 100) question.subset = subset_where(pairs, [&](Row row) { return pairs.time.number(row) <= time; });
    looks.emplace_back(time, &jobs.ask(question));
  }
  return [looks](Findings& findings) {
    const double unit = seconds_per_unit(looks.front().first);
    Json points = Json::array();
    for (const auto& [time, estimate] : looks) {
      if (!estimate->interval.is_known()) continue;
      points.push_back({{"time", json_number(std::isnan(unit) ? time : time * unit)},
                        {"rows", json_number(estimate->rows)},
                        {"delta", json_number(estimate->delta())}});
      add_interval(points.back(), estimate->interval);
    }
    if (points.size() > 1) findings.charts["timeline"] = {{"is_date", !std::isnan(unit)}, {"points", points}};
  };
}

}  // namespace shadowgate

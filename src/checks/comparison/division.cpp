#include "checks/comparison/division.hpp"

#include <algorithm>

#include "estimate/time_blocks.hpp"
#include "judge/wording.hpp"

namespace shadowgate {
namespace {

Division by_field(const Pairs& pairs, const Grouping& grouping) {
  Division division{.pairs = &pairs};
  for (const Group& group : grouping.groups) {
    division.add_part({*group.rows, *group.lost});
    division.names.push_back(grouping.field + "=" + group.value);
  }
  return division;
}

Division by_class(const Pairs& pairs) {
  Division division{.pairs = &pairs, .parts = pairs.classes.size(), .are_classes = true};
  for_each_row(pairs.size(), [&](Row row) {
    if (pairs.is_labelled(row)) division.part_of_row[row] = static_cast<Row>(pairs.actual.number(row));
  });
  for (size_t index = 0; index < division.parts; ++index)
    division.names.push_back("actual=" + printable(pairs.class_name(index)));
  return division;
}

Division by_zero_outcome(const Pairs& pairs) {
  Division division{.pairs = &pairs, .parts = 2, .names = {"actual=0", "the other outcomes"}};
  for_each_row(pairs.size(), [&](Row row) { division.part_of_row[row] = pairs.actual.number(row) == 0 ? 0 : 1; });
  return division;
}

Division by_time(const Pairs& pairs) {
  Division division{.pairs = &pairs};
  for (const Stretch& stretch : cut_by_time(pairs, pairs.time, 4096, 20)) {
    division.add_part({stretch.rows});
    division.times.push_back(stretch.times);
  }
  const size_t parts = division.parts;
  for (size_t length = 1; 2 * length <= parts; length *= 2) {
    for (size_t first = 0; first + length < parts; first += (length + 3) / 4)
      division.windows.push_back({first, length});
    division.windows.push_back({parts - length, length});
  }
  return division;
}

// Models often drift against each other. So a window must stand out from those of its length, and not only from chance.
void discount_drift(std::span<double> z) {
  constexpr double kNormalMedianDeviation = 0.6745;
  if (z.size() < 12) return;
  std::vector<double> deviations(z.begin(), z.end());
  const double centre = median_of(deviations);
  for (double& deviation : deviations) deviation = std::abs(deviation - centre);
  const double spread = std::max(1.0, median_of(deviations) / kNormalMedianDeviation);
  for (double& value : z) value /= spread;
}

}  // namespace

void Division::add_part(std::initializer_list<std::span<const Row>> rows) {
  for (const std::span<const Row> some : rows)
    for_each_row(some.size(), [&](Row index) { part_of_row[some[index]] = static_cast<Row>(parts); });
  ++parts;
}

std::string Division::name(size_t place) const {
  if (windows.empty()) return names[place];
  const auto& [first, length] = windows[place];
  const Interval period{.low = times[first].low, .high = times[first + length - 1].high};
  if (period.low == period.high) return "the time " + format_time(period.low);
  return "the time from " + format_time(period.low) + " to " + format_time(period.high);
}

Division::Measured Division::measure(const std::function<double(size_t, Row)>& term, Shifts::Rules rules) const {
  Shifts shifts(*pairs, parts, rules);
  for_each_row(part_of_row.size(), [&](Row row) {
    if (part_of_row[row] != kNoRow) shifts.add(part_of_row[row], row, term(kProduction, row), term(kShadow, row));
  });
  Measured measured{.shifts = std::move(shifts).finish()};
  std::vector<Shift> before{Shift()};
  before.reserve(parts + 1);
  for (const Shift& shift : measured.shifts) before.push_back(before.back().plus(shift));
  measured.overall = before.back();
  if (!windows.empty()) measured.shifts.clear();
  for (const auto& [first, length] : windows) measured.shifts.push_back(before[first + length].plus(before[first], -1));
  for (const Shift& shift : measured.shifts) measured.z.push_back(shift.z());
  for (size_t first = 0, last = 0; first < windows.size(); first = last) {
    while (last < windows.size() && windows[last].parts == windows[first].parts) ++last;
    discount_drift(std::span(measured.z).subspan(first, last - first));
  }
  return measured;
}

std::vector<Division> list_divisions(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  std::vector<Division> all;
  all.reserve(evidence.groupings.size());
  for (const Grouping& grouping : evidence.groupings) all.push_back(by_field(pairs, grouping));
  // With two classes, one's loss is the other's gain whenever the threshold moves. The decisions' own checks weigh
  // that.
  if (pairs.task == Task::multiclass && evidence.metric != nullptr) all.push_back(by_class(pairs));
  if (pairs.time) all.push_back(by_time(pairs));
  // MAPE leaves those out.
  if (std::ranges::contains(evidence.policy.named_metrics, "mape", &NamedMetric::name))
    all.push_back(by_zero_outcome(pairs));
  std::erase_if(all, [](const Division& division) { return division.names.empty() && division.windows.empty(); });
  return all;
}

}  // namespace shadowgate

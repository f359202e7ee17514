#include "judge/groups.hpp"

#include <algorithm>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "stats/quantiles.hpp"

namespace shadowgate {
namespace {

Binned quintiles(const Pairs& pairs, const Column& cells) {
  const Column paired =
      Column::generate(pairs.size(), [&](Row row) { return pairs.is_paired(row) ? cells[row] : Cell(); });
  const Quantiles quantiles(paired, pairs.count);
  if (quantiles.size() == 0)
    return {.codes = Column::generate(pairs.size(), [](Row) { return Cell::of_number(0); }), .names = {"(missing)"}};
  std::vector<double> cuts;
  for (const unsigned percent : {20U, 40U, 60U, 80U}) cuts.push_back(quantiles.percentile(percent));
  cuts.erase(std::ranges::unique(cuts).begin(), cuts.end());

  Binned binned;
  for (size_t i = 0; i < cuts.size(); ++i) {
    binned.names.push_back((i == 0 ? "" : "over " + format_exact(cuts[i - 1]) + " ") + "up to " +
                           format_exact(cuts[i]));
  }
  binned.names.push_back("over " + format_exact(cuts.back()));
  binned.names.push_back(pairs.values.vocabulary().spell(Cell()));
  binned.codes = Column::generate(pairs.size(), [&](Row row) {
    const auto below = std::ranges::count_if(cuts, [&](double cut) { return cut < cells.number(row); });
    return Cell::of_number(static_cast<double>(cells[row].is_missing() ? cuts.size() + 1 : static_cast<size_t>(below)));
  });
  return binned;
}

Grouping split(const Pairs& pairs, const Attribute& attribute, const std::string& setting) {
  const Binned binned = bin_attribute(pairs, attribute.cells, kMaxSegmentValues);
  if (!binned.codes) {
    throw Error(ErrorCode::limit_exceeded, {.setting = setting},
                quote(attribute.name) + " has more than " + format_count(kMaxSegmentValues) +
                    " different values, which is the limit for a segment. If it is an id, remove it, or name it in "
                    "columns.cluster.");
  }
  std::vector<std::vector<Row>> members(binned.names.size());
  std::vector<std::vector<Row>> lost(binned.names.size());
  for_each_row(pairs.size(), [&](Row row) {
    if (pairs.models[kProduction].states[row] == State::absent) return;
    // A field of the shadow's own log says nothing of a request that it lacks.
    if (!pairs.is_paired(row) && attribute.cells[row].is_missing()) return;
    (pairs.is_paired(row) ? members : lost)[static_cast<size_t>(binned.codes.number(row))].push_back(row);
  });
  Grouping grouping{.field = attribute.name};
  for (size_t i = 0; i < members.size(); ++i) {
    if (members[i].empty() && lost[i].empty()) continue;
    grouping.groups.emplace_back(binned.names[i], as_subset(std::move(members[i])), as_subset(std::move(lost[i])));
  }
  return grouping;
}

}  // namespace

Binned bin_attribute(const Pairs& pairs, const Column& cells, size_t most) {
  std::vector<Occurrence> values = cells.distinct(Column::Among::all_values, most + 1);
  if (values.size() > kMostUncutNumbers && !cells.any([](Cell cell) { return cell.is_text(); }))
    return quintiles(pairs, cells);
  if (values.size() > most) return {};

  const TextPool& vocabulary = pairs.values.vocabulary();
  values.push_back({});
  std::ranges::sort(values, [&](Cell a, Cell b) { return vocabulary.less(a, b); }, &Occurrence::cell);
  Binned binned;
  ankerl::unordered_dense::map<uint64_t, Cell, QuickHash> codes;
  for (const Occurrence& value : values) {
    codes.emplace(value.cell.bits(), Cell::of_number(static_cast<double>(binned.names.size())));
    binned.names.push_back(printable(vocabulary.spell(value.cell), 200));
    // Shortening must not make two groups look like one.
    if (std::ranges::count(binned.names, binned.names.back()) > 1)
      binned.names.back() += " (" + std::to_string(binned.names.size()) + ")";
  }
  binned.codes = Column::generate(pairs.size(), [&](Row row) { return codes.find(cells[row].bits())->second; });
  return binned;
}

std::vector<Grouping> group_pairs(const Pairs& pairs) {
  std::vector<Grouping> groupings;
  for (const Attribute& attribute : pairs.segments) {
    if (std::ranges::count(pairs.protected_fields, attribute.name, &Attribute::name) == 0) {
      groupings.push_back(split(pairs, attribute, "columns.segments"));
    }
  }
  for (const Attribute& attribute : pairs.protected_fields) {
    groupings.push_back(split(pairs, attribute, "columns.protected"));
    groupings.back().is_protected = true;
  }
  return groupings;
}

}  // namespace shadowgate

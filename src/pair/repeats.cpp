#include "pair/repeats.hpp"

#include <algorithm>

#include "pair/id_index.hpp"

namespace shadowgate {
namespace {

using Samples = std::vector<std::vector<Row>>;

// The table's rows for each id's number, in the order of their answers.
Samples gather_samples(const Log& log, const Ids& ids, IdIndex& index) {
  const RowMap numbers = index.number(ids, log.rows);
  Samples samples(index.size());
  for_each_row(numbers.size(), [&](Row row) { samples[numbers[row]].push_back(log.rows[row]); });
  std::vector<Field> answers;
  for (const Role role : kAnswerRoles) {
    if (log.has(role)) answers.push_back(field_of(log, role));
  }
  const auto comes_first = [&](Row a, Row b) {
    for (const Field& field : answers) {
      if (field.texts->less(field.cells[a], field.cells[b])) return true;
      if (field.texts->less(field.cells[b], field.cells[a])) return false;
    }
    return false;
  };
  for (std::vector<Row>& rows : samples) std::ranges::stable_sort(rows, comes_first);
  return samples;
}

}  // namespace

bool has_repeated_ids(const Log& log, const Ids& ids) {
  const auto has_gaps = [](const Field& part) { return part.cells.has_missing(); };
  if (!ids || std::ranges::any_of(ids.parts(), has_gaps)) return false;
  // Numbers that rise need no index.
  const Column& first = ids.parts().front().cells;
  bool rise = true;
  double last = -HUGE_VAL;
  Column::scan(
      first.size(), [&](Row, Cell cell) { rise &= std::exchange(last, cell.number()) < cell.number(); }, first);
  if (rise) return false;
  IdIndex index;
  index.number(ids, log.rows);
  return index.size() < log.rows.size();
}

void join_samples(Joined& joined) {
  IdIndex index;
  PerModel<Samples> samples;
  for (const size_t model : kModels) samples[model] = gather_samples(joined.models[model], joined.ids[model], index);
  // A request is so many equal parts: few enough that all sums of shares are exact.
  const double parts = std::ldexp(1.0, 52 - std::bit_width(index.size()));
  PerModel<std::vector<Row>> rows;
  std::vector<double> shares;
  for (Samples& own : samples) own.resize(index.size());
  for_each_row(index.size(), [&](Row id) {
    PerModel<size_t> next{};
    const auto end_of = [&](size_t model) {
      return std::round(parts * static_cast<double>(next[model] + 1) /
                        std::max(static_cast<double>(samples[model][id].size()), 1.0));
    };
    for (double done = 0; done < parts;) {
      const double end = std::min(end_of(kProduction), end_of(kShadow));
      shares.push_back((end - std::exchange(done, end)) / parts);
      for (const size_t model : kModels) {
        rows[model].push_back(samples[model][id].empty() ? kNoRow : samples[model][id][next[model]]);
        if (end_of(model) == end) ++next[model];
      }
    }
    for (const size_t model : kModels)
      joined.duplicates[model] += std::max(static_cast<double>(samples[model][id].size()) - 1, 0.0);
  });
  joined.has_repeats = shares.size() > index.size();
  if (joined.has_repeats)
    joined.shares = Column::generate(shares.size(), [&](Row row) { return Cell::of_number(shares[row]); });
  for (const size_t model : kModels) joined.models[model].rows = RowMap(std::move(rows[model]));
}

Column number_requests(const Joined& joined) {
  return Column::generate(joined.size(), [&](Row pair) {
    const size_t model = joined.models[kProduction].rows[pair] == kNoRow ? kShadow : kProduction;
    const Row row = joined.models[model].rows[pair];
    uint64_t hash = 0;
    joined.ids[model].hash_rows({&row, 1}, &hash);
    return Cell::of_number(static_cast<double>(hash >> 11U));
  });
}

}  // namespace shadowgate

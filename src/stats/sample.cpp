#include "stats/sample.hpp"

#include <algorithm>
#include <cmath>

#include "stats/ordering.hpp"

namespace shadowgate {
namespace {

uint64_t bits(double value) { return std::bit_cast<uint64_t>(value); }

// Reads one pair as the metric sees it.
class CellReader {
 public:
  CellReader(const Pairs& pairs, const SampleSpec& spec)
      : pairs_(&pairs),
        spec_(&spec),
        marks_failures_(spec.input == Input::marked && (pairs.is_classification() || pairs.grades_are_marks)),
        reads_vectors_(spec.input == Input::scores &&
                       !pairs.models[spec.only_model.value_or(kProduction)].class_scores.empty()),
        is_weighted_(pairs.weight && spec.input != Input::costs && spec.input != Input::failures) {
    for (const size_t model : kModels) {
      const Answers& answers = pairs.models[model];
      const bool is_score = spec.input == Input::scores && pairs.is_classification();
      columns_[model] = is_score ? answers.score : (spec.input == Input::costs ? answers.cost : answers.prediction);
    }
  }

  [[nodiscard]] bool is_weighted() const { return is_weighted_; }

  // False if the pair is left out. The unit's key is a hash of all that the cell holds.
  [[gnu::always_inline]] bool read(Row row, SampleCell& cell) const {
    cell.actual = spec_->needs_labels ? pairs_->actual.number(row) : 0;
    if (std::isnan(cell.actual)) return false;
    if (spec_->input == Input::scores && pairs_->task == Task::binary)
      cell.actual = cell.actual == pairs_->positive ? 1 : 0;
    cell.shadow_is_lost = spec_->worst_case && !pairs_->answered(kShadow, row);
    cell.answers = {answer(kProduction, row, cell.actual),
                    cell.shadow_is_lost ? worst_answer(cell.actual) : answer(kShadow, row, cell.actual)};
    if (std::isnan(cell.answers[0]) || std::isnan(cell.answers[1])) return false;
    cell.row = row;
    cell.count = pairs_->count_of(row);
    cell.unit.scale = is_weighted_ ? pairs_->weight.number(row) : 1;
    uint64_t key = combine(combine(mix(bits(cell.actual)), bits(cell.answers[0])), bits(cell.answers[1]));
    if (is_weighted_) key = combine(key, bits(cell.unit.scale));
    cell.unit.key = pairs_->cluster ? combine(key, pairs_->cluster[row].bits()) : key;
    return cell.unit.scale > 0;
  }

 private:
  [[nodiscard, gnu::always_inline]] double answer(size_t model, Row row, double actual) const {
    model = spec_->only_model.value_or(model);
    const State state = pairs_->models[model].states[row];
    if (state == State::absent) return NAN;
    if (spec_->input == Input::failures) return state == State::failed ? 1 : 0;
    if (state == State::failed && spec_->input != Input::costs) return marks_failures_ ? wrong_answer(actual) : NAN;
    if (!reads_vectors_) return columns_[model].number(row);
    uint64_t hash = 0;
    for (const Column& scores : pairs_->models[model].class_scores) hash = combine(hash, scores[row].bits());
    return static_cast<double>(hash >> 11U);
  }

  [[nodiscard]] double wrong_answer(double actual) const {
    if (pairs_->task == Task::graded) return 0;
    const bool is_false_alarm = pairs_->task == Task::binary && pairs_->positive && actual != pairs_->positive;
    return is_false_alarm ? static_cast<double>(pairs_->positive.value_or(0)) : kNoClass;
  }

  [[nodiscard]] double worst_answer(double actual) const {
    constexpr double kExtreme = std::numeric_limits<double>::max();
    if (pairs_->task == Task::graded) return pairs_->worst_grade;
    if (pairs_->task == Task::regression) return actual > 0 ? -kExtreme : kExtreme;
    if (reads_vectors_) return -1;
    if (spec_->input == Input::scores) {
      if (pairs_->models[kShadow].scores_are_probabilities) return 1 - actual;
      return actual == 1 ? -kExtreme : kExtreme;
    }
    if (marks_failures_ && pairs_->task == Task::binary) return wrong_answer(actual);
    const auto last = static_cast<double>(pairs_->classes.size() - 1);
    return actual > last / 2 ? 0 : last;
  }

  const Pairs* pairs_;
  const SampleSpec* spec_;
  PerModel<Column> columns_;
  bool marks_failures_;
  bool reads_vectors_;
  bool is_weighted_;
};

// Equal rows, merged as far as a small table of the latest cells can. With few different cells that is all of them.
std::vector<SampleCell> read_cells(const Pairs& pairs, const SampleSpec& spec, const CellReader& reader) {
  std::vector<SampleCell> cells;
  const size_t rows = spec.subset ? spec.subset->size() : pairs.size();
  std::vector<Keyed> latest(std::min<size_t>(std::bit_ceil(rows + 1), 1U << 14U), {.key = 0, .index = kNoRow});
  for_each_row(rows, [&](Row index) {
    SampleCell cell{};
    if (!reader.read(spec.subset ? (*spec.subset)[index] : index, cell)) return;
    Keyed& entry = latest[cell.unit.key & (latest.size() - 1)];
    if (entry.key == cell.unit.key && entry.index != kNoRow) {
      cells[entry.index].count += cell.count;
      return;
    }
    // Mostly different so far: one allocation spares the copies of a growing vector.
    if (cells.size() == latest.size() && index < 2 * cells.size()) cells.reserve(rows);
    entry = {.key = cell.unit.key, .index = static_cast<Row>(cells.size())};
    cells.push_back(cell);
  });
  return cells;
}

std::vector<SampleCell> sorted_and_merged(const std::vector<SampleCell>& cells) {
  std::vector<Keyed> order(cells.size());
  for_each_row(cells.size(), [&](Row i) { order[i] = {.key = cells[i].unit.key, .index = i}; });
  sort_keyed(order);
  std::vector<SampleCell> merged;
  merged.reserve(cells.size());
  for_each_block(order.size(), 256, [&](Row first, Row count) {
    prefetch(count, [&](Row i) { return cells[order[first + i].index].row; });
    for (Row i = first; i < first + count; ++i) {
      if (i > 0 && order[i].key == order[i - 1].key) {
        merged.back().count += cells[order[i].index].count;
      } else {
        merged.push_back(cells[order[i].index]);
      }
    }
  });
  return merged;
}

}  // namespace

void for_each_sampled_row(const Pairs& pairs, const SampleSpec& spec,
                          const std::function<void(const SampleCell&)>& visit) {
  const CellReader reader(pairs, spec);
  for_each_row(spec.subset ? spec.subset->size() : pairs.size(), [&](Row index) {
    if (SampleCell cell{}; reader.read(spec.subset ? (*spec.subset)[index] : index, cell)) visit(cell);
  });
}

Sample::Sample(const Pairs& source, SampleSpec wanted)
    : pairs(&source), spec(std::move(wanted)), is_clustered(source.cluster) {
  const CellReader reader(source, spec);
  is_weighted = reader.is_weighted();
  cells = sorted_and_merged(read_cells(source, spec, reader));

  ankerl::unordered_dense::map<uint64_t, double, QuickHash> cluster_masses;
  double squared_masses = 0;
  for_each_row(cells.size(), [&](Row i) {
    SampleCell& cell = cells[i];
    cell.unit.copies = cell.count;
    rows += cell.count;
    mass += cell.unit.mass();
    squared_masses += cell.unit.mass() * cell.unit.scale;
    if (!is_clustered) return;
    cell.unit = {.key = mix(source.cluster[cell.row].bits()), .scale = cell.unit.mass()};
    cluster_masses[cell.unit.key] += cell.unit.scale;
  });
  independent_units = is_clustered ? static_cast<double>(cluster_masses.size()) : rows;
  double squared_clusters = 0;
  for (const auto& [key, cluster_mass] : cluster_masses) squared_clusters += cluster_mass * cluster_mass;
  // On average, or twice over as a row sees them.
  constexpr double kRowsOfLargeCluster = 20;
  const bool are_large =
      rows >= kRowsOfLargeCluster * independent_units || squared_clusters >= 2 * kRowsOfLargeCluster * squared_masses;
  has_large_clusters =
      source.clustering == Clustering::by_time || (source.clustering == Clustering::by_field && are_large);
  if (is_clustered && !has_large_clusters) squared_masses = squared_clusters;
  // The mean mass as a unit of mass sees it: harm that has not been seen yet matters most on the heavy units.
  guard_mass = squared_masses / mass;
}

double Sample::class_score(const SampleCell& cell, size_t model, size_t class_index) const {
  const std::vector<Column>& scores = answers_of(model).class_scores;
  if (model != kShadow || !cell.shadow_is_lost) return scores[class_index].number(cell.row);
  return class_index == (static_cast<size_t>(cell.actual) + 1) % scores.size() ? 1 : 0;
}

}  // namespace shadowgate

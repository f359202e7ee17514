#include "pair/class_tally.hpp"

#include <numeric>

namespace shadowgate {
namespace {

// Classes count from one here. Zero is no outcome, or no answer.
struct Combination {
  uint32_t actual;
  PerModel<uint32_t> answers;
  bool both_answered;
};

void add_combination(std::vector<ClassTally>& tallies, const Combination& row, double count) {
  tallies[row.actual].outcomes += count;
  for (const size_t model : kModels) tallies[row.answers[model]].answers[model] += count;
  if (!row.both_answered) return;
  tallies[row.actual].judged += count;
  tallies[row.answers[0]].agreed += row.answers[0] == row.answers[1] ? count : 0;
  for (const size_t model : kModels) {
    ClassTally& tally = tallies[row.answers[model]];
    tally.decided[model] += count;
    tally.labelled_answers[model] += row.actual == 0 ? 0 : count;
    tally.right[model] += row.actual == row.answers[model] ? count : 0;
  }
}

}  // namespace

std::vector<ClassTally> count_classes(const Pairs& pairs) {
  if (!pairs.is_classification()) return {};
  const auto size = static_cast<uint32_t>(pairs.classes.size() + 1);
  std::vector<ClassTally> tallies(size);
  // With few classes each row adds to one counter, in one of four copies so that none waits for the sum before it.
  std::vector<std::array<double, 4>> counters(size <= 12 ? size_t{2} * size * size * size : 0);
  const bool has_counts = bool{pairs.count};
  const State* old_states = pairs.models[kProduction].states.data();
  const State* new_states = pairs.models[kShadow].states.data();
  const auto code = [](Cell cell) {
    return cell.is_missing() ? 0 : static_cast<uint32_t>(static_cast<int32_t>(cell.number()) + 1);
  };
  const auto add_row = [&](Row row, Cell actual, Cell old_answer, Cell new_answer, Cell count) {
    if (old_states[row] == State::absent || new_states[row] == State::absent) return;
    const bool has_old = old_states[row] == State::answered;
    const bool has_new = new_states[row] == State::answered;
    const Combination found{
        code(actual), {has_old ? code(old_answer) : 0, has_new ? code(new_answer) : 0}, has_old && has_new};
    if (counters.empty()) {
      add_combination(tallies, found, has_counts ? count.number() : 1);
    } else {
      const uint32_t index = (((found.actual * size) + found.answers[0]) * size) + found.answers[1];
      counters[(2 * index) + (found.both_answered ? 1 : 0)][row % 4] += has_counts ? count.number() : 1;
    }
  };
  Column::scan(pairs.size(), add_row, pairs.actual, pairs.models[0].prediction, pairs.models[1].prediction,
               pairs.count);
  for (uint32_t index = 0; index < counters.size(); ++index) {
    const uint32_t classes = index / 2;
    add_combination(tallies, {classes / size / size, {classes / size % size, classes % size}, index % 2 == 1},
                    std::reduce(counters[index].begin(), counters[index].end()));
  }
  tallies.erase(tallies.begin());
  return tallies;
}

}  // namespace shadowgate

#include "pair/states.hpp"

namespace shadowgate {

void find_states(Pairs& pairs, size_t model) {
  const Log& log = pairs.source.models[model];
  Answers& answers = pairs.models[model];
  answers.states.resize(pairs.size());
  static_assert(State() == State::answered);
  State* states = answers.states.data();
  const auto mark_failed = [&](const Column& column, auto is_failure) {
    Column::scan(
        pairs.size(), [&](Row row, Cell cell) { states[row] = is_failure(cell) ? State::failed : states[row]; },
        column);
  };
  if (const Column errors = pairs.values.failures(log).cells)
    mark_failed(errors, [](Cell cell) { return cell.number() == 1; });
  for (const Column& output :
       {answers.prediction, answers.score, answers.class_scores.empty() ? Column() : answers.class_scores[0]}) {
    if (output.has_missing()) mark_failed(output, [](Cell cell) { return cell.is_missing(); });
  }
  if (log.rows.in_place()) return;
  const Row* rows = log.rows.moved_rows().data();
  for_each_row(pairs.size(), [&](Row row) { states[row] = rows[row] == kNoRow ? State::absent : states[row]; });
}

}  // namespace shadowgate

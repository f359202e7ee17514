#include "pair/tally.hpp"

#include <cmath>
#include <numeric>

namespace shadowgate {

Tally count_pairs(const Pairs& pairs) {
  // Each row adds to one counter, picked by its two states and four yes-or-no facts, so that no branch depends on it.
  enum Fact : uint8_t { kLabelled = 1, kAgreed = 2, kProductionRight = 4, kShadowRight = 8 };
  constexpr size_t kFacts = 16;
  constexpr size_t kStates = 3;
  constexpr double kSampleParts = 720720.0 * 1024;
  // Neighbouring rows add to different copies, so that none waits for the sum before it.
  std::array<std::array<double, 4>, kStates * kStates * kFacts> counts{};
  const auto& [production, shadow] = pairs.models;
  const bool has_counts = bool{pairs.count};
  const auto add_row = [&counts, has_counts, old_states = production.states.data(), new_states = shadow.states.data()](
                           Row row, Cell actual, Cell old_answer, Cell new_answer, Cell count) {
    const size_t states = (static_cast<size_t>(old_states[row]) * kStates) + static_cast<size_t>(new_states[row]);
    const size_t facts = (actual.is_missing() ? 0 : kLabelled) + (old_answer == new_answer ? kAgreed : 0) +
                         (old_answer == actual ? kProductionRight : 0) + (new_answer == actual ? kShadowRight : 0);
    counts[(states * kFacts) + facts][row % 4] += has_counts ? count.number() : 1;
  };
  Column::scan(pairs.size(), add_row, pairs.actual, production.prediction, shadow.prediction, pairs.count);

  Tally tally;
  for (size_t index = 0; index < counts.size(); ++index) {
    const double count = std::reduce(counts[index].begin(), counts[index].end());
    const auto add_if = [&](bool condition, double& total) { total += condition ? count : 0; };
    const PerModel<State> states{static_cast<State>(index / kFacts / kStates),
                                 static_cast<State>(index / kFacts % kStates)};
    for (const size_t model : kModels) {
      add_if(states[model] == State::failed, tally.failed[model]);
      add_if(states[1 - model] == State::absent, tally.only[model]);
    }
    if (states[0] == State::absent || states[1] == State::absent) continue;
    const bool labelled = (index & kLabelled) != 0;
    const bool agreed = (index & kAgreed) != 0 && states[0] == State::answered && states[1] == State::answered;
    const bool was_right = labelled && (index & kProductionRight) != 0 && states[kProduction] == State::answered;
    const bool is_right = labelled && (index & kShadowRight) != 0 && states[kShadow] == State::answered;
    add_if(true, tally.paired);
    add_if(states[kShadow] == State::answered, tally.shadow_answered);
    add_if(labelled, tally.labelled);
    add_if(agreed, tally.agreed);
    add_if(!labelled && !agreed, tally.unlabelled_disagreements);
    for (const size_t model : kModels)
      add_if(!labelled && !agreed && states[model] == State::answered, tally.could_win[model]);
    add_if(was_right && is_right, tally.both_right);
    add_if(!was_right && is_right, tally.fixes);
    add_if(was_right && !is_right, tally.breaks);
  }
  // A third of a request is not exact, and equal means must not differ by that.
  for (double* count : {&tally.both_right, &tally.fixes, &tally.breaks, &tally.agreed, &tally.shadow_answered}) {
    if (pairs.source.shares) *count = std::round(*count * kSampleParts) / kSampleParts;
  }
  return tally;
}

}  // namespace shadowgate

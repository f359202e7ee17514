#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "pair/pairs.hpp"
#include "stats/draw.hpp"

namespace shadowgate {

// What of each model's answer a metric reads.
enum class Input : uint8_t {
  predictions,  // classes, numbers or grades; a pair with a failed answer is left out
  marked,       // the same, but a failed answer is a wrong one where answers are right or wrong
  scores,
  costs,
  failures
};

// A part of the pairs, such as a segment. Null is all of them.
using Subset = std::shared_ptr<const std::vector<Row>>;

struct SampleSpec {
  Input input = Input::predictions;
  bool needs_labels = true;
  Subset subset;
  // Adds the labelled requests that the shadow lost or failed, each with the worst possible answer.
  bool worst_case = false;
  // Judges this model alone, on all its rows. It then stands for both.
  std::optional<size_t> only_model;

  bool operator==(const SampleSpec&) const = default;
};

// The decision of a failed row.
inline constexpr double kNoClass = -1;

// Rows that a metric cannot tell apart.
struct alignas(64) SampleCell {
  double actual;  // for binary scores, 1 if it is the positive class and otherwise 0
  PerModel<double> answers;
  double count;
  Unit unit;
  Row row;              // one of them, for a score vector
  bool shadow_is_lost;  // so that vector is the worst one
};

// Calls visit for each row of a sample, before any are merged.
void for_each_sampled_row(const Pairs& pairs, const SampleSpec& spec,
                          const std::function<void(const SampleCell&)>& visit);

// The cells are in an order that depends only on their values, so no sum depends on the order of the rows.
struct Sample {
  Sample(const Pairs& source, SampleSpec wanted);

  const Pairs* pairs;
  SampleSpec spec;
  std::vector<SampleCell> cells;
  double rows = 0;
  double mass = 0;
  double independent_units = 0;  // rows, or clusters
  double guard_mass = 0;         // of the imaginary row or cluster
  bool is_weighted = false;
  bool is_clustered = false;
  // A whole imaginary one at its worst would make every interval useless, so the guard is then a single row.
  bool has_large_clusters = false;

  [[nodiscard]] const Answers& answers_of(size_t model) const { return pairs->models[spec.only_model.value_or(model)]; }
  // From a score vector.
  [[nodiscard]] double class_score(const SampleCell& cell, size_t model, size_t class_index) const;
};

}  // namespace shadowgate

#pragma once

#include "pair/ids.hpp"
#include "pair/selection.hpp"

namespace shadowgate {

enum class Pairing : uint8_t { by_id, by_position, same_row };

// The logs with their rows lined up: row i of each is the same request, or kNoRow where that log lacks it.
struct Joined {
  PerModel<Log> models;
  Log labels;
  PerModel<Ids> ids;
  Pairing pairing = Pairing::by_id;
  bool has_repeats = false;  // some id has several rows
  Column shares;             // of its request, for a row that is one of several samples
  PerModel<double> duplicates{};
  double duplicate_labels = 0;
  double unmatched_labels = 0;

  [[nodiscard]] size_t size() const { return models[0].rows.size(); }
  // Whether the policy says, with null, that a model has no such field.
  [[nodiscard]] bool declines(Role role) const {
    return std::ranges::any_of(
        models, [role](const Log& log) { return !log[role].setting.empty() && log[role].fields.empty(); });
  }
  // `input_id "r-7"`, or "this request" without ids.
  [[nodiscard]] std::string describe(Row pair) const;
};

Joined join(const Selection& selection, const Policy& policy, Values& values);

}  // namespace shadowgate

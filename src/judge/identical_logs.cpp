#include "judge/identical_logs.hpp"

#include <algorithm>

namespace shadowgate {
namespace {

constexpr std::array kOutputRoles{Role::prediction, Role::score, Role::grade};

bool are_one_field(const Mapping& a, const Mapping& b) {
  return std::ranges::equal(a.fields, b.fields, {}, field_key, field_key) && a.map == b.map;
}

// As logged, since the checks of a policy need not have read them.
bool hold_same_values(const Pairs& pairs, Role role) {
  const auto& [production, shadow] = pairs.source.models;
  if (!production.has(role) || !shadow.has(role)) return production.has(role) == shadow.has(role);
  const Ids own({field_of(production, role)});
  return own.same_sequence(production.rows, Ids({field_of(shadow, role)}), shadow.rows);
}

}  // namespace

bool are_identical(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  if (evidence.policy.layout == Layout::wide) {
    const auto& [production, shadow] = evidence.policy.models;
    const auto is_shared = [&](Role role) { return are_one_field(production.columns[role], shadow.columns[role]); };
    return production.threshold == shadow.threshold && std::ranges::all_of(kOutputRoles, is_shared);
  }
  const auto& [a, b] = pairs.models;
  if (pairs.differ_unseen || !(a.prediction || a.has_scores()) || a.prediction != b.prediction ||
      a.states != b.states || a.score != b.score || a.class_scores != b.class_scores)
    return false;
  if (evidence.policy.compares) return a.latency == b.latency && a.cost == b.cost;
  return evidence.tally.only[0] + evidence.tally.only[1] == 0 && hold_same_values(pairs, Role::latency) &&
         hold_same_values(pairs, Role::score);
}

bool answers_with_outcome(const Log& log) {
  return log.has(Role::actual) && (are_one_field(log[Role::prediction], log[Role::actual]) ||
                                   are_one_field(log[Role::score], log[Role::actual]));
}

}  // namespace shadowgate

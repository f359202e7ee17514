#include "judge/group_rates.hpp"

#include <algorithm>

namespace shadowgate {

GroupQuestions::GroupQuestions(const Evidence& evidence, const Plan& plan, const Grouping& groups, const Metric& metric,
                               double tail, std::optional<size_t> only_model)
    : grouping(&groups), rate(&metric) {
  const auto is_large = [&](const Group& group) {
    double rows = 0;
    for (const Row row : *group.rows) rows += evidence.pairs.count_of(row);
    return rows >= GroupRates::kFewestRows;
  };
  // A widening is bounded by the changes or by the levels, whichever is tighter. Both can err, so the levels get
  // little.
  const double share = only_model ? 1 : 0.25;
  const double level_tail =
      Gaps::group_tail(share * tail, static_cast<size_t>(std::ranges::count_if(groups.groups, is_large)));
  for (const Group& group : groups.groups) {
    Question question{.metric = rate, .subset = group.rows, .only_model = only_model, .is_part_of_gap = true};
    levels.push_back(plan.ask(question.aimed_at(Aim::each_model, level_tail)));
    if (!only_model) changes.push_back(plan.ask(question.aimed_at(Aim::difference, tail)));
  }
}

GroupRates::GroupRates(const GroupQuestions& questions, const Estimates& estimates)
    : questions_(&questions), estimates_(&estimates) {
  for (size_t group = 0; group < questions.levels.size(); ++group) {
    if (level(group).counted_rows >= kFewestRows) taking_part_.push_back(group);
  }
}

std::string GroupRates::why_no_gap() const {
  if (taking_part_.size() >= 2) return "";
  return "fewer than two groups of " + quote(field()) + " have the " + format_count(kFewestRows) +
         " requests that the " + in_sentence(rate().title) + " needs";
}

std::vector<Bounded> GroupRates::levels(size_t model) const {
  std::vector<Bounded> levels;
  for (const size_t group : taking_part_) levels.push_back(level(group).of(model));
  return levels;
}

// The highest group and the lowest could each be off.
double GroupRates::slack_of_gap(size_t model) const {
  double most = 0;
  for (const size_t group : taking_part_) {
    if (std::abs(level(group).slack[model]) > std::abs(most)) most = level(group).slack[model];
  }
  return 2 * most;
}

Bounded GroupRates::gap(size_t model, Gaps gaps) const {
  const Bounded gap = gaps.gap(levels(model));
  return {.value = gap.value, .interval = gap.interval.shifted(-slack_of_gap(model))};
}

Interval GroupRates::narrowing(Gaps gaps) const {
  std::vector<Bounded> rises;
  for (const size_t group : taking_part_) rises.push_back((*estimates_)[questions_->changes[group]].change());
  return gaps.narrowing(levels(kProduction), levels(kShadow), rises)
      .shifted(slack_of_gap(kProduction) + slack_of_gap(kShadow));
}

std::string GroupRates::extremes(size_t model) const {
  const auto value_of = [&](size_t group) { return level(group).values[model]; };
  const auto spell = [&](size_t group) {
    return format_number(value_of(group), 3) + " for " + questions_->grouping->groups[group].value;
  };
  const auto [lowest, highest] = std::ranges::minmax(taking_part_, {}, value_of);
  return "from " + spell(lowest) + " to " + spell(highest);
}

Json GroupRates::to_json(std::optional<size_t> only_model) const {
  Json groups = Json::object();
  for (size_t index = 0; const Group& group : questions_->grouping->groups) {
    const Estimate& estimate = level(index++);
    Json& values = groups[group.value] = json_numbers({{"rows", estimate.counted_rows},
                                                       {"production", estimate.values[kProduction]},
                                                       {"shadow", estimate.values[kShadow]}});
    values["in_gap"] = estimate.counted_rows >= kFewestRows;
    if (only_model) values.erase(kModelKeys.at(1 - *only_model));
  }
  return groups;
}

}  // namespace shadowgate

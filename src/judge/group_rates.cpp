#include "judge/group_rates.hpp"

#include <algorithm>
#include <numeric>

namespace shadowgate {

GroupQuestions::GroupQuestions(const Evidence& evidence, const Plan& plan, const Grouping& groups, const Metric& metric,
                               double tail, std::optional<size_t> only_model)
    : grouping(&groups), rate(&metric) {
  for (const Group& group : groups.groups) {
    double& size = sizes.emplace_back();
    for (const Row row : *group.rows) size += evidence.pairs.count_of(row);
  }
  const auto is_large = [](double size) { return size >= GroupRates::kFewestRows; };
  // A widening is bounded by the changes or by the levels, whichever is tighter. Both can err, so the levels get
  // little.
  const double share = only_model ? 1 : 0.25;
  const double level_tail = Gaps::group_tail(share * tail, static_cast<size_t>(std::ranges::count_if(sizes, is_large)));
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
  levels.reserve(taking_part_.size());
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

bool GroupRates::holds(size_t group, double least_share) const {
  const std::vector<double>& sizes = questions_->sizes;
  return level(group).counted_rows >= kFewestRows &&
         (least_share == 0 || sizes[group] >= least_share * std::reduce(sizes.begin(), sizes.end()));
}

Interval GroupRates::narrowing(Gaps gaps, double least_share) const {
  PerModel<std::vector<Bounded>> levels;
  std::vector<Bounded> rises;
  for (const size_t group : taking_part_) {
    if (!holds(group, least_share)) continue;
    for (const size_t model : kModels) levels[model].push_back(level(group).of(model));
    rises.push_back(change(group).change());
  }
  if (rises.size() < 2) return {.low = HUGE_VAL, .high = HUGE_VAL};
  return gaps.narrowing(levels[kProduction], levels[kShadow], rises)
      .shifted(slack_of_gap(kProduction) + slack_of_gap(kShadow));
}

std::vector<std::string> GroupRates::smaller_than(double least_share) const {
  std::vector<std::string> names;
  for (size_t group = 0; group < questions_->sizes.size(); ++group) {
    if (!holds(group, least_share)) names.push_back(questions_->grouping->groups[group].value);
  }
  return names;
}

GroupRates::Parting GroupRates::parting(double least, bool are_independent) const {
  // As if the true change were zero, so that a few rows that all move do not make it certain.
  const auto noise_of = [&](size_t group) {
    return std::sqrt(change(group).variance + (std::pow(change(group).delta(), 2) / change(group).counted_rows));
  };
  const std::vector<Group>& groups = questions_->grouping->groups;
  Parting clearest;
  for (size_t i = 0; i < groups.size(); ++i) {
    for (size_t j = 0; j < groups.size(); ++j) {
      const double before = level(i).values[kProduction] - level(j).values[kProduction];
      const double after = level(i).values[kShadow] - level(j).values[kShadow];
      if (!(after - before > least && after > std::abs(before))) continue;
      const double z =
          (after - before) / (are_independent ? std::hypot(noise_of(i), noise_of(j)) : noise_of(i) + noise_of(j));
      if (z > clearest.z)
        clearest = {groups[i].value, groups[j].value, after - before, z, level(i).rows + level(j).rows};
    }
  }
  return clearest;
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

#include "checks/group_rates.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "checks/decision.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate {

GroupRates::GroupRates(const Evidence& evidence, Jobs& jobs, const Grouping& grouping, const Metric& rate, double tail,
                       std::optional<size_t> only_model)
    : grouping_(&grouping), rate_(&rate) {
  const auto is_large = [&](const Group& group) {
    double rows = 0;
    for (const Row row : *group.rows) rows += evidence.pairs.count_of(row);
    return rows >= kFewestRows;
  };
  // A widening is bounded by the changes or by the levels, whichever is tighter. Both can err, so the levels get
  // little.
  const double share = only_model ? 1 : 0.25;
  const double level_tail =
      Gaps::group_tail(share * tail, static_cast<size_t>(std::ranges::count_if(grouping.groups, is_large)));
  for (const Group& group : grouping.groups) {
    const Estimate& level = jobs.ask({.metric = &rate,
                                      .aim = Aim::each_model,
                                      .tail = level_tail,
                                      .subset = group.rows,
                                      .only_model = only_model,
                                      .may_lean = false});
    const Estimate* change =
        !only_model
            ? &jobs.ask(
                  {.metric = &rate, .aim = Aim::difference, .tail = tail, .subset = group.rows, .may_lean = false})
            : nullptr;
    members_.push_back({.group = &group, .level = &level, .change = change});
  }
}

std::vector<GroupRates::Member> GroupRates::counted() const {
  std::vector<Member> members = members_;
  std::erase_if(members, [](const Member& member) { return member.level->counted_rows < kFewestRows; });
  return members;
}

std::string GroupRates::why_no_gap() const {
  if (counted().size() >= 2) return "";
  return "fewer than two groups of " + quote(field()) + " have the " + format_count(kFewestRows) +
         " requests that the " + in_sentence(rate_->title) + " needs";
}

std::vector<Bounded> GroupRates::levels(size_t model) const {
  std::vector<Bounded> levels;
  for (const Member& member : counted())
    levels.push_back({.value = member.level->values[model], .interval = member.level->each[model]});
  return levels;
}

std::vector<Bounded> GroupRates::rises() const {
  std::vector<Bounded> rises;
  for (const Member& member : counted())
    rises.push_back({.value = member.change->delta(), .interval = member.change->interval});
  return rises;
}

double GroupRates::rounding_of_gap(size_t model) const {
  double most = 0;
  for (const Member& member : counted()) most = std::max(most, member.level->rounding[model].most());
  return 2 * most;
}

std::string GroupRates::extremes(size_t model) const {
  const auto level_of = [model](const Member& member) { return member.level->values[model]; };
  const auto [lowest, highest] = std::ranges::minmax(counted(), {}, level_of);
  return "from " + format_number(level_of(lowest), 3) + " for " + lowest.group->value + " to " +
         format_number(level_of(highest), 3) + " for " + highest.group->value;
}

Json GroupRates::to_json(std::optional<size_t> only_model) const {
  Json groups = Json::object();
  for (const Member& member : members_) {
    groups[member.group->value] = {{"rows", json_number(member.level->counted_rows)},
                                   {"production", json_number(member.level->values[kProduction])},
                                   {"shadow", json_number(member.level->values[kShadow])},
                                   {"in_gap", member.level->counted_rows >= kFewestRows}};
    if (only_model) groups[member.group->value].erase(kModelKeys.at(1 - *only_model));
  }
  return groups;
}

std::vector<const Metric*> protected_rates(const Pairs& pairs, bool uses_labels, std::string& why_none) {
  if (pairs.task == Task::regression) return {&catalogue::mean_prediction()};
  if (pairs.task == Task::graded || (pairs.task == Task::multiclass && !pairs.positive)) {
    why_none = pairs.task == Task::graded ? "graded answers have no selection or error rates"
                                          : "no class is named as the favourable one. Set positive_label";
    return {};
  }
  if (const std::string reason = why_unsupported(catalogue::selection_rate(), pairs); !reason.empty()) {
    fail_setting("columns.protected", "the rates by group cannot be computed, because " + reason + ".");
  }
  if (!uses_labels) return {&catalogue::selection_rate()};
  return {&catalogue::selection_rate(), &catalogue::true_positive_rate(), &catalogue::false_positive_rate()};
}

}  // namespace shadowgate

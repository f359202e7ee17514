#include <algorithm>

#include "checks/comparison/segment_search.hpp"
#include "judge/compared.hpp"

namespace shadowgate::checks::discovered_segment {

constexpr const char* kTitle = "Search for a worse segment";

std::optional<Finding> judge(const std::string& name, const Estimate& estimate, const Comparison& settings,
                             double searched) {
  const Compared compared = compare(estimate, settings.margin);
  if (compared.outcome != Outcome::worse) return std::nullopt;
  Finding finding = describe(estimate, compared, " for " + name);
  finding.subject = name;
  finding.title = name + " (found)";
  finding.flag = kSubgroupWorse;
  finding.detail += " It was found among " + format_count(searched, "segment") +
                    " of the features, and the interval allows for that.";
  finding.values.update(json_numbers({{"p_value", kUnknown}, {"searched", searched}}));
  finding.advice = {
      .text = "Find out what sets " + name + " apart, and have every run judge it: add its fields to columns.segments.",
      .setting = "columns.segments"};
  return finding;
}

void plan(const Evidence& evidence, Plan& plan) {
  const Comparison& settings = evidence.policy.comparison;
  if (evidence.metric == nullptr || evidence.pairs.features.empty()) return;
  if (evidence.tally.labelled < settings.min_segment_size) {
    plan.report(skipped(kTitle, "Too few requests have a label yet."));
    return;
  }
  const auto [candidates, searched, unsearched] =
      search_segments(evidence.pairs, *evidence.metric, settings.min_segment_size);
  const std::string left_out =
      unsearched.empty() ? "" : " These have too many different values to search: " + list_of(unsearched) + ".";
  if (searched == 0) {
    plan.report(skipped(kTitle, "Nothing was searched." + left_out));
    return;
  }
  // Bonferroni over all that could have been proposed.
  const double tail = plan.harm_tail / searched;
  for (const Group& candidate : candidates) {
    const Asked asked =
        plan.ask({.metric = evidence.metric, .aim = Aim::difference, .tail = tail, .subset = candidate.rows});
    plan.judge([=, &settings, name = candidate.value](const Estimates& estimates) {
      return judge(name, estimates[asked], settings, searched);
    });
  }
  plan.if_none = {.title = kTitle,
                  .measure = Noted{"none of " + format_count(searched)},
                  .detail = "The shadow is not clearly worse in any of " + format_count(searched, "segment") +
                            " of single features and their pairs." + left_out,
                  .values = json_numbers({{"searched", searched}}),
                  .is_quiet = left_out.empty()};
}

Check define() {
  return {.name = "discovered_segment",
          .category = Category::segments,
          .flags = {kSubgroupWorse},
          .uses = {Use::main_metric, Use::features},
          .harm_share = 15,
          .has_places = [](const Evidence& evidence) { return !evidence.pairs.features.empty(); },
          .plan = plan};
}

}  // namespace shadowgate::checks::discovered_segment

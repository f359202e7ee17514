#include <algorithm>

#include "judge/compared.hpp"

namespace shadowgate::checks::subgroup_regression {

struct Segment {
  std::string subject;
  Subset rows;
  double labelled = 0;
};

std::vector<Segment> list_segments(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  std::vector<Segment> segments;
  for (const Grouping& grouping : evidence.groupings) {
    for (const Group& group : grouping.groups) {
      Segment& segment = segments.emplace_back(grouping.field + "=" + group.value, group.rows);
      for (const Row row : *group.rows) segment.labelled += pairs.is_labelled(row) ? pairs.count_of(row) : 0;
    }
  }
  return segments;
}

Finding skip(const Segment& segment, const std::string& reason) {
  Finding finding = not_compared(segment.subject, reason, segment.subject);
  finding.values["rows"] = json_number(segment.labelled);
  return finding;
}

Finding judge(const Segment& segment, const Estimate& estimate, const Comparison& settings) {
  if (!std::isfinite(estimate.delta()))
    return skip(segment, "for " + std::string(estimate.metric->name) + " " + estimate.why_no_interval);
  const Compared compared = compare(estimate, settings.margin);
  Finding finding = describe(estimate, compared, " for " + segment.subject);
  finding.subject = finding.title = segment.subject;
  finding.flag = flag_for(compared.outcome, kSubgroupWorse, kUncertainNote);
  if (compared.outcome == Outcome::worse)
    finding.advice = {"Find out what the shadow does differently for " + segment.subject + "."};
  return finding;
}

void plan(const Evidence& evidence, Plan& plan) {
  const Comparison& settings = evidence.policy.comparison;
  if (evidence.groupings.empty()) {
    if (evidence.pairs.features.empty())
      evidence.policy.refuse_if_changed("comparison.min_segment_size",
                                        "no segments are named. Add columns.segments, or remove it");
    plan.report(skipped("Segments", "No segments are named, so harm to one group could hide in the average.",
                        {.text = "Name them in columns.segments.", .setting = "columns.segments"}));
    return;
  }
  if (evidence.metric == nullptr) {
    plan.report(skipped("Segments", "The metric is none, so no segment's quality was compared."));
    return;
  }
  const std::vector<Segment> segments = list_segments(evidence);
  const auto is_large = [&](const Segment& segment) { return segment.labelled >= settings.min_segment_size; };
  const auto tests = static_cast<double>(std::ranges::count_if(segments, is_large));
  for (const Segment& segment : segments) {
    if (!is_large(segment)) {
      plan.report(skip(segment, "it has " + format_count(segment.labelled, "labelled request") +
                                    " and min_segment_size is " + format_count(settings.min_segment_size)));
      continue;
    }
    const Asked asked = plan.ask({.metric = evidence.metric,
                                  .aim = Aim::difference,
                                  .tail = settings.tail(),
                                  .harm_tail = plan.harm_tail / tests,
                                  .subset = segment.rows});
    plan.judge([=, &settings](const Estimates& estimates) { return judge(segment, estimates[asked], settings); });
  }
}

Check define() {
  return {.name = "subgroup_regression",
          .category = Category::segments,
          .flags = {kSubgroupWorse, kUncertainNote},
          .uses = {Use::main_metric, Use::segments},
          .harm_share = 15,
          .has_places = [](const Evidence& evidence) { return !evidence.groupings.empty(); },
          .plan = plan};
}

}  // namespace shadowgate::checks::subgroup_regression

#include "judge/limited.hpp"

namespace shadowgate::checks::decision_churn {

constexpr const char* kSetting = "comparison.max_break_rate";
constexpr const char* kTitle = "Newly wrong answers";
constexpr Flag kHighChurn{"HIGH_CHURN", Effect::review};

// Samples of one request differ by chance. So it counts as broken if its share of right answers falls by over a half.
double share_of_broken_requests(const Pairs& pairs) {
  ankerl::unordered_dense::map<uint64_t, std::array<double, 2>, QuickHash> requests;
  for_each_row(pairs.size(), [&](Row row) {
    if (!pairs.is_paired(row) || !pairs.is_labelled(row)) return;
    auto& [rows, fall] = requests[pairs.request[row].bits()];
    rows += pairs.count_of(row);
    fall += pairs.count_of(row) * ((pairs.is_right(kProduction, row) ? 1 : 0) - (pairs.is_right(kShadow, row) ? 1 : 0));
  });
  const auto broken =
      std::ranges::count_if(requests, [](const auto& request) { return request.second[1] > request.second[0] / 2; });
  return static_cast<double>(broken) / static_cast<double>(requests.size());
}

Finding judge(const Evidence& evidence) {
  const Tally& tally = evidence.tally;
  const double changed = tally.paired - tally.agreed;
  const std::string changes = format_count(changed) + " of " + format_count(tally.paired, "answer") + " would change";
  if (tally.labelled == 0 || evidence.metric == nullptr) {
    Finding finding = skipped(kTitle, changes + ", but without labels it is not known which get better.");
    finding.values["changed"] = json_number(changed);
    return finding;
  }
  const bool has_repeats = bool{evidence.pairs.request};
  const Counted rate{has_repeats ? share_of_broken_requests(evidence.pairs) : tally.breaks / tally.labelled,
                     {evidence.policy.number(kSetting)},
                     Counted::Style::share};
  return hold(rate, kHighChurn,
              {.title = kTitle,
               .detail = has_repeats ? "The share of right answers falls by over a half for " + rate.spell_value() +
                                           " of the ids"
                                     : changes + ". The shadow fixes " + format_count(tally.fixes, "request") +
                                           " that production got wrong and breaks " + format_count(tally.breaks) +
                                           " that it got right: " + rate.spell_value() + " of those labelled",
               .values = json_numbers({{"fixes", tally.fixes},
                                       {"breaks", tally.breaks},
                                       {"both_right", tally.both_right},
                                       {"both_wrong", tally.labelled - tally.both_right - tally.fixes - tally.breaks},
                                       {"changed", changed},
                                       {"break_rate", tally.breaks / tally.labelled}}),
               .advice = {.text = "Look at the newly wrong answers, and at who loses.", .rows = "breaks"}});
}

void plan(const Evidence& evidence, Plan& plan) {
  if (evidence.pairs.has_marks()) {
    plan.report(judge(evidence));
    return;
  }
  evidence.policy.refuse_if_changed(kSetting, "the answers are not plainly right or wrong. Remove it");
  if (evidence.pairs.is_classification())
    plan.report(not_compared(kTitle, why_unsupported(metric_named("accuracy"), evidence.pairs)));
}

Check define() {
  return {.name = "decision_churn",
          .category = Category::behaviour,
          .flags = {kHighChurn},
          .uses = {Use::main_metric},
          .settings = {{kSetting, "Max break rate",
                        "The share of labelled requests that production gets right and the shadow may get wrong.",
                        kShare, 0.1}},
          .plan = plan};
}

}  // namespace shadowgate::checks::decision_churn

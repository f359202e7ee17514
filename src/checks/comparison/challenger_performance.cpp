#include "checks/comparison/outlook.hpp"
#include "judge/compared.hpp"

namespace shadowgate::checks::challenger_performance {

constexpr Flag kWorse{"CHALLENGER_WORSE", Effect::block};
constexpr Flag kNotBetter{"CHALLENGER_NOT_BETTER", Effect::block};

Finding judge(const Estimate& estimate, const Evidence& evidence) {
  const Comparison& settings = evidence.policy.comparison;
  const Compared compared = compare_main(estimate, settings, settings.margin);
  Finding finding = describe(estimate, compared);
  finding.flag =
      flag_for(compared.outcome, kWorse,
               settings.on_uncertain == OnUncertain::block ? Flag{kUncertain.name, Effect::block} : kUncertain);
  const bool is_undecided = compared.outcome != Outcome::worse && !passes(compared);
  if (is_undecided) advise_on_rows(evidence, estimate, compared, finding);
  if (is_undecided && settings.require_superior) {
    finding.flag = kNotBetter;
    const std::string by =
        settings.min_improvement > 0 ? " by more than " + format_exact(settings.min_improvement) : "";
    finding.detail.insert(0, "The policy requires a shadow that is clearly better" + by + ", and this is not shown. ");
  }
  if (settings.on_uncertain == OnUncertain::point)
    finding.detail += " The policy judges the observed change alone, not its interval.";
  if (settings.sequential) finding.detail += " This holds however often the growing log is checked.";
  if (std::isfinite(estimate.harm_allowed)) {
    finding.detail +=
        " This allows for rare unseen errors of up to " + format_number(estimate.harm_allowed, 3) + " on a request.";
  }
  if (estimate.large_clusters > 0 && estimate.interval.is_known()) {
    // The share of clusters that so many could miss altogether, at the interval's own error rate.
    const double unseen = 1 - std::pow(settings.tail(), 1 / estimate.large_clusters);
    const std::string noun = noun_for(evidence.pairs.clustering);
    finding.detail += " It rests on " + format_count(estimate.large_clusters, noun) +
                      ", which can miss what happens in one " + noun + " of " + format_count(1 / unseen) + ".";
  }
  return finding;
}

// The curves of the scores, whichever metric decides.
std::vector<std::pair<const char*, Asked>> ask_for_curves(const Pairs& pairs, const Plan& plan) {
  std::vector<std::pair<const char*, Asked>> curves;
  for (const auto& [chart, name] : {std::pair("roc", "roc_auc"), std::pair("calibration", "ece")}) {
    const Metric& metric = metric_named(name);
    const bool has_curve = pairs.task == Task::binary || metric.needs == Needs::probabilities;
    if (has_curve && why_unsupported(metric, pairs).empty())
      curves.emplace_back(chart, plan.ask({.metric = &metric, .with_curves = true}));
  }
  return curves;
}

void plan(const Evidence& evidence, Plan& plan) {
  if (evidence.metric == nullptr) {
    plan.report(skipped("Statistical comparison",
                        "The metric is none, so quality was not compared: only the checks that need no labels ran."));
    return;
  }
  require_telling_margin(evidence.policy.comparison.margin, *evidence.metric, evidence.pairs, "comparison.margin");
  const Asked main = plan.ask(main_question(evidence));
  const auto curves = ask_for_curves(evidence.pairs, plan);
  plan.judge([&evidence, main, curves, looks = ask_for_looks(evidence, plan)](const Estimates& estimates) {
    Finding finding = judge(estimates[main], evidence);
    for (const auto& [chart, asked] : curves) {
      if (!estimates[asked].curves.is_null()) finding.charts[chart] = estimates[asked].curves;
    }
    if (Json timeline = draw_timeline(looks, estimates); !timeline.is_null()) finding.charts["timeline"] = timeline;
    return finding;
  });
}

Check define() {
  return {.name = "challenger_performance",
          .category = Category::quality,
          .flags = {kWorse, kNotBetter, kUncertain},
          .uses = {Use::answers, Use::weights, Use::intervals},
          .plan = plan,
          .if_not_run = skipped("Statistical comparison",
                                "The comparison did not run, so nothing says whether a difference is real or noise.",
                                {.text = R"(Add "comparison": {} to the policy.)", .setting = "comparison"})};
}

}  // namespace shadowgate::checks::challenger_performance

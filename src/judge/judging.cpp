#include "judge/judging.hpp"

#include <algorithm>

namespace shadowgate {
namespace {

// "check.FLAG" beats "FLAG".
Effect effect_of(const Flag& flag, const Check& check, const Policy& policy) {
  const std::string name(flag.name);
  if (name != kOk.name && name != kNotApplicable.name && !std::ranges::contains(check.flags, flag.name, &Flag::name))
    throw std::logic_error(name + " is not among the flags of " + check.name);
  for (const std::string& key : {check.name + ("." + name), name}) {
    if (const auto found = policy.effects.find(key); found != policy.effects.end()) return found->second;
  }
  return flag.effect;
}

// Several checks may find the same segment harmed, and a reader needs to hear of it once.
bool repeats(const Finding& finding, const Finding& earlier) {
  return finding.check->category == Category::segments && earlier.check->category == Category::segments &&
         finding.subject && finding.subject == earlier.subject && earlier.flag.effect >= finding.flag.effect;
}

}  // namespace

Judging::Judging(std::span<const Check> checks, const Policy& policy, const Source& source, Observer observer)
    : evidence_(policy, source), jobs_(source, policy.comparison, std::move(observer)) {
  for (const Check& check : checks) harm_shares_ += check.has_places(evidence_) ? check.harm_share : 0;
  for (const Check& check : checks) {
    if (!policy.has_report && check.category != Category::criteria) continue;
    if (!check.runs_under(policy)) {
      if (check.if_not_run) start_plan(check, kShadow).report(*check.if_not_run);
      continue;
    }
    check.plan(evidence_, start_plan(check, kShadow));
    if (!policy.comparison.gate_champion || check.category != Category::limits) continue;
    Plan& plan = start_plan(check, kProduction);
    if (check.can_hold_production) {
      check.plan(evidence_, plan);
    } else {
      plan.report(skipped(check.name, "This limit is about the shadow's features, training data or model card."));
    }
  }
}

Plan& Judging::start_plan(const Check& check, size_t model) {
  const double budget = 1 - evidence_.policy.comparison.confidence;
  return plans_.emplace_back(&check, model, &jobs_, budget * check.harm_share / harm_shares_);
}

Findings Judging::judge(const Estimates& estimates) const {
  Findings findings;
  for (const Plan& plan : plans_) {
    std::vector<Finding> found;
    for (const Judge& judge : plan.judges) found.append_range(judge(estimates));
    if (const auto& otherwise = plan.if_none; found.empty() && otherwise) found.push_back(*otherwise);
    for (Finding& finding : found) {
      finding.check = plan.check;
      finding.flag.effect = effect_of(finding.flag, *plan.check, evidence_.policy);
      if (finding.flag.effect != Effect::none)
        finding.is_quiet |= std::ranges::any_of(findings[plan.model],
                                                [&](const Finding& earlier) { return repeats(finding, earlier); });
      findings[plan.model].push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace shadowgate

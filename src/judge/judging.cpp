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

}  // namespace

Judging::Judging(std::span<const Check> checks, const Policy& policy, const Source& source, Observer observer)
    : evidence_(policy, source), jobs_(source, policy.comparison, std::move(observer)) {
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

Plan& Judging::start_plan(const Check& check, size_t model) { return plans_.emplace_back(&check, model, &jobs_); }

Findings Judging::judge(const Estimates& estimates) const {
  Findings findings;
  for (const Plan& plan : plans_) {
    std::vector<Finding> found;
    for (const Judge& judge : plan.judges) {
      if (std::optional<Finding> finding = judge(estimates)) found.push_back(std::move(*finding));
    }
    if (found.empty() && plan.if_none) found.push_back(*plan.if_none);
    for (Finding& finding : found) {
      finding.check = plan.check;
      finding.flag.effect = effect_of(finding.flag, *plan.check, evidence_.policy);
      findings[plan.model].push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace shadowgate

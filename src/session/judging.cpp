#include "session/judging.hpp"

#include <algorithm>

#include "checks/rounding.hpp"
#include "report/report.hpp"

namespace shadowgate {
namespace {

// "check.FLAG" beats "FLAG".
void apply_effects(Finding& finding, const Policy& policy) {
  for (const std::string& key : {finding.flag, finding.check + "." + finding.flag}) {
    const auto found = std::ranges::find(policy.effects, key, &std::pair<std::string, Effect>::first);
    if (found != policy.effects.end()) finding.effect = found->second;
  }
}

}  // namespace

void check_effects(const Policy& policy) {
  for (const auto& [key, effect] : policy.effects) {
    const auto can_raise = [&](const Check& check) {
      // Without a comparison, its main check only says that it did not run.
      const bool runs = check.is_asked_for(policy) && (policy.compares || check.plan != plan_performance);
      return runs && (key.starts_with(std::string(check.name) + ".") || std::ranges::count(check.flags, key) != 0);
    };
    if (std::ranges::none_of(checks(), can_raise)) {
      fail_setting("effects." + key,
                   "can have no effect, because no check of this policy raises that flag. Remove it.");
    }
  }
}

Judging::Judging(const Policy& policy, const Pairs& pairs) : evidence_(policy, pairs), jobs_(pairs, policy.comparison) {
  for (const Check& check : checks()) {
    if (!check.is_asked_for(policy)) continue;
    judges_.emplace_back(&check, check.plan(evidence_, jobs_));
    if (policy.comparison.gate_champion && std::ranges::count(check.flags, std::string_view(kLimitExceeded)) != 0) {
      const Finding skipped =
          not_applicable(check.name, "This limit is about the shadow's features, training data or model card.");
      production_judges_.emplace_back(&check, check.plan_for_model == nullptr
                                                  ? report_now({skipped})
                                                  : check.plan_for_model(evidence_, jobs_, kProduction));
    }
  }
  if (policy.needs_clean_data) require_clean_data(evidence_);
  if (is_rounded(pairs)) plan_leaning();
}

// The checks ask the same questions again, so this adds no resampling.
void Judging::plan_leaning() {
  for (const Lean lean : {Lean::against, Lean::in_favour}) {
    auto& [evidence, judges] = leaning_.emplace_back(evidence_.leaning(lean), Judges());
    jobs_.set_lean(lean);
    for (const auto& [check, judge] : judges_) judges.emplace_back(check, check->plan(evidence, jobs_));
  }
}

Json Judging::result() {
  Findings findings = run(judges_);
  std::vector<Findings> leaning;
  leaning.reserve(leaning_.size());
  if (!leaning_.empty()) jobs_.lean_estimates();
  for (const auto& [evidence, judges] : leaning_) leaning.push_back(run(judges));
  judge_rounding(evidence_, leaning, findings);
  return make_result(evidence_, findings, run(production_judges_));
}

Findings Judging::run(const Judges& judges) const {
  Findings findings;
  for (const auto& [check, judge] : judges) {
    const size_t first = findings.list.size();
    judge(findings);
    for (Finding& finding : std::span(findings.list).subspan(first)) {
      finding.check = check->name;
      apply_effects(finding, evidence_.policy);
    }
  }
  return findings;
}

}  // namespace shadowgate

#include "judge/compared.hpp"
#include "judge/group_rates.hpp"
#include "metrics/catalogue.hpp"

namespace shadowgate::checks::fairness_delta {

constexpr const char* kSetting = "comparison.max_fairness_widening";
constexpr Flag kWidened{"DISPARITY_WIDENED", Effect::review};
// Without the setting there are two bars, since few logs can rule out the first. A widening past it must not be shown,
// and one past the second must be ruled out among the groups that hold this share of the requests.
constexpr double kUsualLimit = 0.02;
constexpr double kGrossWidening = 0.1;
constexpr double kLargeGroup = 0.1;

using ShowsHarm = std::function<bool(double z, double rows)>;

std::string verdict(Outcome outcome, const std::string& gap, double limit) {
  const std::string allowed = " by more than " + format_exact(limit);
  if (outcome == Outcome::worse) return "The shadow widens " + gap + allowed;
  if (outcome == Outcome::uncertain) return "Cannot rule out that the shadow widens " + gap + allowed;
  return outcome == Outcome::improved ? "The shadow narrows " + gap : "The shadow does not widen " + gap + allowed;
}

// For a widening that is neither ruled out nor proved. It gives the sentence's opening, and its closing.
std::pair<std::string, std::string> weigh_two_bars(const GroupRates& rates, double unit, bool are_independent,
                                                   const ShowsHarm& shows_harm, const std::string& gap,
                                                   Finding& finding) {
  auto& compared = std::get<Compared>(finding.measure);
  if (const auto parting = rates.parting(kUsualLimit * unit, are_independent); shows_harm(parting.z, parting.rows)) {
    finding.flag = kWidened;
    compared.outcome = Outcome::worse;
    return {"The shadow moves " + parting.higher + " and " + parting.lower + " apart by " +
                format_number(parting.by / unit, 2) + " in " + gap + ", beyond chance",
            ""};
  }
  const double most = -rates.narrowing(Gaps(are_independent), kLargeGroup).low / unit;
  const std::vector<std::string> small = rates.smaller_than(kLargeGroup);
  const std::string closing = small.empty() ? "" : " These groups are too small to clear: " + list_of(small, 5) + ".";
  compared.needs = "no widening shown" + (small.empty() ? "" : "; too small to clear: " + list_of(small, 3));
  if (!(most < kGrossWidening)) {
    compared.needs = "a widening of " + format_exact(kGrossWidening) + " ruled out";
    return {verdict(Outcome::uncertain, gap, kGrossWidening), closing};
  }
  finding.flag = std::isinf(most) ? kUncertainNote : kOk;
  if (std::isinf(most))
    return {"No widening of " + gap + " is shown, but no two groups are large enough to rule one out", closing};
  return {"No widening of " + gap + " is shown, and one of more than " +
              format_number(std::ceil(std::max(most, kUsualLimit) * 100) / 100, 2) + " is ruled out" +
              (small.empty() ? "" : " among the large groups"),
          closing};
}

// `overall` is for regression, where a gap is a share of production's overall mean.
Finding judge(const GroupRates& rates, const Estimate* overall, const Evidence& evidence, const ShowsHarm& shows_harm) {
  const std::string subject = rates.field() + ":" + rates.rate().name;
  const std::string title = "Gap in " + std::string(rates.rate().title) + " by " + rates.field();
  const double unit = overall == nullptr ? 1 : std::abs(overall->values[kProduction]);
  const std::string reason = unit == 0 ? "production's overall mean is zero" : rates.why_no_gap();
  Finding finding = reason.empty() ? Finding{.subject = subject, .title = title} : not_compared(title, reason, subject);
  finding.values["groups"] = rates.to_json();
  if (!reason.empty()) return finding;

  const bool are_independent = !evidence.pairs.cluster;
  const Gaps gaps(are_independent);
  const double before = rates.gap(kProduction, gaps).value / unit;
  const double after = rates.gap(kShadow, gaps).value / unit;
  const Interval interval = rates.narrowing(gaps).divided(unit);
  const bool is_strict = evidence.policy.is_set(kSetting);
  const double limit = is_strict ? evidence.policy.number(kSetting) : kUsualLimit;
  const Outcome outcome = decide(interval, limit);
  finding.measure = Compared{{before, after}, {before - after, interval}, limit, outcome};
  finding.flag = flag_for(outcome, kWidened, kUncertain);
  const std::string gap = "the " + in_sentence(title);
  const auto [opening, closing] = outcome == Outcome::uncertain && !is_strict
                                      ? weigh_two_bars(rates, unit, are_independent, shows_harm, gap, finding)
                                      : std::pair(verdict(outcome, gap, limit), std::string());
  finding.detail = opening + ": over all groups the gap goes from " + format_number(before, 3) + " to " +
                   format_number(after, 3) + (overall == nullptr ? "" : " of the overall mean") +
                   ", with the shadow's values running " + rates.extremes(kShadow) + "." + closing;
  if (!interval.is_known()) finding.detail += " Some group has too few independent requests for an interval.";
  if (finding.flag == kWidened)
    finding.advice = {"Find out why the shadow treats the groups of " + rates.field() + " more differently."};
  if (finding.flag == kUncertain)
    finding.advice = {"Collect more labelled requests for each group of " + rates.field() + "."};
  return finding;
}

// More requests would settle all of a field's undecided gaps together, so the first speaks for the rest.
void merge_undecided(std::vector<Finding>& findings, const std::vector<const Metric*>& rates) {
  Finding* first = nullptr;
  for (size_t index = 0; index < findings.size(); ++index) {
    if (findings[index].flag != kUncertain) continue;
    findings[index].is_quiet = first != nullptr;
    if (first != nullptr) first->detail += std::string(" The gap in ") + rates[index]->title + " is undecided too.";
    if (first == nullptr) first = &findings[index];
  }
}

// The reason, and the remedy if there is one.
std::pair<std::string, Advice> why_no_rates(const Pairs& pairs) {
  if (pairs.protected_fields.empty())
    return {"no protected fields are named",
            {.text = "Name them in columns.protected.", .setting = "columns.protected"}};
  if (pairs.task == Task::graded) return {"graded answers have no selection or error rates", {}};
  if (pairs.task == Task::multiclass && !pairs.positive)
    return {"no class is named as the favourable one", {.text = "Set positive_label.", .setting = "positive_label"}};
  return {};
}

std::vector<const Metric*> rates_to_compare(const Evidence& evidence) {
  if (evidence.pairs.task == Task::regression) return {&catalogue::mean_prediction()};
  if (const std::string reason = why_unsupported(catalogue::selection_rate(), evidence.pairs); !reason.empty())
    fail_setting("columns.protected", "the rates by group cannot be computed, because " + reason + ".");
  if (evidence.metric == nullptr) return {&catalogue::selection_rate()};
  return {&catalogue::selection_rate(), &catalogue::true_positive_rate(), &catalogue::false_positive_rate()};
}

void plan(const Evidence& evidence, Plan& plan) {
  const Policy& policy = evidence.policy;
  if (const auto [reason, advice] = why_no_rates(evidence.pairs); !reason.empty()) {
    const std::string refusal = reason + ". " + advice.text + (advice.text.empty() ? "Remove it" : " Or remove it");
    // Reports of version 0.1.0 have the usual limit in their policy.
    if (policy.number(kSetting) != kUsualLimit) policy.refuse_if_changed(kSetting, refusal);
    if (evidence.metric == nullptr && !policy.is_set("limits.fairness"))
      policy.refuse_if_changed("columns.protected", refusal);
    plan.report(skipped("Fairness", "Gaps between groups were not compared, because " + reason + ".", advice));
    return;
  }
  const std::vector<const Metric*> rates = rates_to_compare(evidence);
  std::optional<Asked> overall;
  if (evidence.pairs.task == Task::regression) overall = plan.ask({.metric = rates[0]});
  for (const Grouping& grouping : evidence.groupings) {
    if (!grouping.is_protected) continue;
    std::vector<GroupQuestions> questions;
    questions.reserve(rates.size());
    for (const Metric* rate : rates) questions.emplace_back(evidence, plan, grouping, *rate, policy.comparison.tail());
    const size_t pairs_of_groups = grouping.groups.size() * (grouping.groups.size() - 1);
    const auto tests = static_cast<double>(pairs_of_groups * rates.size() * evidence.pairs.protected_fields.size());
    const ShowsHarm shows_harm = [&plan, tests](double z, double rows) { return plan.shows_harm(z, rows, tests); };
    plan.judges.emplace_back([=, &evidence](const Estimates& estimates) {
      std::vector<Finding> findings;
      findings.reserve(questions.size());
      for (const GroupQuestions& asked : questions)
        findings.push_back(judge({asked, estimates}, overall ? &estimates[*overall] : nullptr, evidence, shows_harm));
      merge_undecided(findings, rates);
      return findings;
    });
  }
}

Check define() {
  return {.name = "fairness_delta",
          .category = Category::fairness,
          .flags = {kWidened, kUncertain},
          .uses = {Use::protected_fields},
          .harm_share = 5,
          .has_places = [](const Evidence& evidence) { return !evidence.pairs.protected_fields.empty(); },
          .settings = {{kSetting, "Max widening of a gap",
                        "A widening of the gap between protected groups that must be ruled out. Without it, one of "
                        "0.02 must not be shown.",
                        kAmount}},
          .plan = plan};
}

}  // namespace shadowgate::checks::fairness_delta

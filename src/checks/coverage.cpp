#include "base/text.hpp"
#include "checks/decision.hpp"

namespace shadowgate {
namespace {

struct Share {
  const char* subject;
  const char* title;
  double part;
  double whole;
  double least;
};

// The sentence is `opening`, the numbers, then `closing`.
Finding judge(const Share& share, const std::string& opening, const std::string& closing, const std::string& remedy) {
  const double rate = share.part / share.whole;
  const std::string shown = percent_beside(rate, share.least);
  Finding finding{.subject = share.subject,
                  .title = share.title,
                  .value = shown,
                  .limit = "at least " + format_percent(share.least, 10),
                  .detail = opening + " " + format_count(share.part) + " of " + closing + " (" + shown + ")",
                  .values = {{"value", json_number(rate)},
                             {"limit", json_number(share.least)},
                             {"rows", json_number(share.part)},
                             {"of", json_number(share.whole)}}};
  if (rate < share.least) finding.raise("LOW_COVERAGE", Effect::review);
  finding.detail += rate < share.least ? ", below the " + format_percent(share.least, 10) + " needed. " + remedy : ".";
  return finding;
}

bool lost_labelled_requests(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  bool found = false;
  if (evidence.tally.shadow_answered == evidence.tally.requests(kProduction)) return false;
  for_each_row(pairs.size(), [&](Row row) {
    found |= pairs.is_labelled(row) && !pairs.answered(kShadow, row) &&
             pairs.models[kProduction].states[row] != State::absent;
  });
  return found;
}

void weigh_worst_case(Finding& finding, const Estimate& seen, const Estimate& worst, const Comparison& settings) {
  const double margin = margin_for(seen, settings.margin);
  finding.values["worst_case_delta"] = json_number(worst.delta());
  finding.values["worst_case_ci_low"] = json_number(worst.interval.low);
  if (worst.most_rounding() > 0) finding.values["worst_case_rounding"] = json_number(worst.most_rounding());
  if (!main_passes(main_outcome(seen, margin, settings), settings) ||
      main_passes(main_outcome(worst, margin, settings), settings))
    return;
  finding.raise("LOW_COVERAGE", Effect::review);
  finding.detail +=
      " If the answers that it lost or failed were all wrong, the comparison would not pass: the change would be " +
      format_change(worst.delta(), worst.interval) + ".";
}

}  // namespace

Judge plan_coverage(const Evidence& evidence, Jobs& jobs) {
  const Tally& tally = evidence.tally;
  const Policy& policy = evidence.policy;
  const double least = policy.data.min_coverage;
  const auto requests_of = [&](size_t model) {
    return (model == kShadow ? "the shadow's " : "production's ") + format_count(tally.requests(model), "request");
  };

  const Finding answered =
      judge({"shadow", "Requests the shadow answered", tally.shadow_answered, tally.requests(kProduction), least},
            "The shadow answered", requests_of(kProduction),
            "Find out why it lost or failed the rest, which may be the hard ones.");
  std::vector<Finding> others{
      judge({"production", "Requests production logged", tally.paired, tally.requests(kShadow), least},
            "Production has a row for", requests_of(kShadow), "Check that both logs cover the same period.")};
  if (policy.criteria.max_latency_p95) {
    others.push_back(judge(
        {"latency", "Requests with a latency", evidence.latencies[kShadow].size(), tally.requests(kShadow), least},
        "The latency limit rests on", requests_of(kShadow), "The rest may be the slow ones."));
  }
  if (policy.criteria.min_accuracy_gain) {
    others.push_back(judge({"labels", "Requests with a label", tally.labelled, tally.paired, policy.data.min_labelled},
                           "The accuracy gain rests on", format_count(tally.paired, "paired request"),
                           "Wait for more labels."));
  }
  if (evidence.metric == nullptr || !evidence.metric->is_bounded || !lost_labelled_requests(evidence)) {
    return in_turn({report_now({answered}), report_now(others)});
  }

  Question question = main_question(evidence);
  const Estimate& seen = jobs.ask(question);
  question.worst_case = true;
  const Estimate& worst = jobs.ask(question);
  const Judge with_worst_case = [answered, &seen, &worst, &policy](Findings& findings) {
    findings.add(answered);
    weigh_worst_case(findings.list.back(), seen, worst, policy.comparison);
  };
  return in_turn({with_worst_case, report_now(others)});
}

}  // namespace shadowgate

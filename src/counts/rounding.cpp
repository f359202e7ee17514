#include "counts/rounding.hpp"

#include <algorithm>

namespace shadowgate {
namespace {

constexpr Flag kCouldFlip{"ROUNDING_COULD_FLIP", Effect::review};

std::vector<std::string> list_rounded(const CountedPairs& counted) {
  std::vector<std::string> rounded;
  const Pairs& pairs = counted.answers().pairs;
  if (counted.answers().is_rounded())
    rounded.emplace_back(pairs.is_classification() ? "scores" : (pairs.task == Task::graded ? "grades" : "amounts"));
  if (counted.latencies().is_rounded()) rounded.emplace_back("latencies");
  if (counted.costs().is_rounded()) rounded.emplace_back("costs");
  return rounded;
}

bool is_twin(const Finding& a, const Finding& b) { return a.check == b.check && a.subject == b.subject; }

// The most by which the finding's number, or an end of its interval, differs in its twins.
void note_rounding(Finding& finding, const std::vector<Finding>& leant) {
  const Json own = values_of(finding);
  for (const std::string prefix : {"", "worst_case_"}) {
    double most = 0;
    for (const Finding& other : leant) {
      const Json moved = is_twin(finding, other) ? values_of(other) : Json();
      for (const std::string& key : {prefix + "delta", prefix + "value", prefix + "ci_low", prefix + "ci_high"}) {
        if (moved.contains(key) && moved[key].is_number() && own.value(key, Json()).is_number())
          most = std::max(most, std::abs(moved[key].get<double>() - own[key].get<double>()));
      }
    }
    if (most == 0) continue;
    finding.values[prefix + "rounding"] = json_number(most);
    if (prefix.empty()) finding.detail += " Rounding could move this by up to " + format_number(most, 2) + ".";
  }
}

std::vector<std::string> list_flips(const std::vector<Finding>& findings, const std::vector<Finding>& leant) {
  std::vector<std::string> titles;
  for (const Finding& other : leant) {
    const auto holds_already = [&](const Finding& own) {
      return is_twin(own, other) && own.flag.effect != Effect::none;
    };
    if (other.flag.effect != Effect::none && std::ranges::none_of(findings, holds_already) &&
        !std::ranges::contains(titles, other.title))
      titles.push_back(other.title);
  }
  return titles;
}

Finding describe_rounding(double rows, const std::vector<std::string>& rounded, const std::vector<std::string>& flips) {
  static const Check kCheck{.name = "rounding", .category = Category::data};
  Finding finding{.title = "Rounding in the counts",
                  .measure = Noted{rounded.empty() ? "none" : list_of(rounded)},
                  .detail = "The logs were reduced to " + format_count(rows, "row") + " of counts",
                  .values = {{"table_rows", json_number(rows)}, {"rounded", rounded}, {"could_flip", flips}},
                  .check = &kCheck};
  if (rounded.empty()) {
    finding.detail += ", with nothing rounded.";
    if (!flips.empty()) {
      finding.raise(
          kCouldFlip,
          " But they do not say how quick the failures were, which could hide a finding of: " + list_of(flips, 5) + ".",
          {"Judge the latency on a sample of the raw logs."});
    }
    return finding;
  }
  finding.detail += ", in which close values were rounded to their mean (" + list_of(rounded) + "). ";
  if (flips.empty()) {
    finding.detail += "Even at its worst, that hides no finding.";
    return finding;
  }
  finding.detail += "At its worst, that could hide a finding of: " + list_of(flips, 5) + ".";
  finding.flag = kCouldFlip;
  finding.advice = {.text = "Count again with narrower ranges.", .fineness = 4};
  return finding;
}

}  // namespace

Observer RoundingReview::observer() {
  return [this](Asked asked, const Question& question, const Sample& sample, const Estimate& estimate) {
    if (!std::isfinite(estimate.delta())) return;
    const RangedPairs& rows = sample.spec.input == Input::costs ? counted_->costs() : counted_->answers();
    Bounds bounds{.asked = asked, .question = question};
    for (const size_t model : kModels)
      bounds.of[model] = bound_rounding(rows, question, sample, model, estimate.values[model]);
    if (bounds.of[kProduction].most() + bounds.of[kShadow].most() > 0) bounds_.push_back(std::move(bounds));
  };
}

void RoundingReview::lean_estimate(Estimate& estimate, const Bounds& bounds, double lean) {
  const auto& [production, shadow] = bounds.of;
  if (bounds.question.is_part_of_gap) {
    estimate.slack = {lean * production.most(), lean * shadow.most()};
    return;
  }
  const double delta = estimate.delta();
  const double least_divisor = estimate.values[kProduction] - production.most();
  estimate.exact_delta.reset();
  for (const size_t model : kModels) {
    // A model that is judged alone is in the shadow's place.
    const double way = lean * estimate.metric->sign() * (model == kShadow || bounds.question.only_model ? 1 : -1);
    const double by = way > 0 ? bounds.of[model].value.high : bounds.of[model].value.low;
    estimate.values[model] += by;
    estimate.each[model] = estimate.each[model].shifted(by + (way * bounds.of[model].spread));
  }
  if (bounds.question.aim != Aim::ratio) {
    estimate.interval =
        estimate.interval.shifted(estimate.delta() - delta + (lean * (production.spread + shadow.spread)));
  } else if (least_divisor > 0) {
    const double reach = (shadow.most() + (estimate.interval.high * production.most())) / least_divisor;
    estimate.interval = estimate.interval.shifted(lean * estimate.metric->sign() * reach);
  }
}

Findings RoundingReview::judge_leaning(const Judging& judging, double lean) const {
  const auto latencies_of = [&](size_t model) {
    const Ranges& ranges = counted_->latencies().ranges[model];
    const bool is_slower = (model == kShadow) == (lean < 0);
    Latencies leant{.all = {is_slower ? ranges.high : ranges.low, counted_->latencies().pairs.count}};
    // The table does not say which latencies are of failures. They could be the quickest.
    if (is_slower) leant.answered = leant.all.without_lowest(judging.evidence().tally.failed[model]);
    return leant;
  };
  const PerModel<Latencies> latencies{latencies_of(kProduction), latencies_of(kShadow)};
  Estimates estimates = judging.estimates();
  estimates.latencies = &latencies;
  for (const Bounds& bounds : bounds_) lean_estimate(estimates.answers[std::to_underlying(bounds.asked)], bounds, lean);
  return judging.judge(estimates);
}

void RoundingReview::review(const Judging& judging, Findings& findings) const {
  const std::vector<std::string> rounded = list_rounded(*counted_);
  Findings leant;
  for (const double lean : {-1.0, 1.0}) {
    const Findings more = judge_leaning(judging, lean);
    for (const size_t model : kModels) leant[model].append_range(more[model]);
  }
  for (const size_t model : kModels) {
    for (Finding& finding : findings[model]) note_rounding(finding, leant[model]);
  }
  findings[kShadow].push_back(describe_rounding(static_cast<double>(counted_->table_rows()), rounded,
                                                list_flips(findings[kShadow], leant[kShadow])));
}

}  // namespace shadowgate

#include "estimate/job.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "estimate/extreme_cluster.hpp"
#include "estimate/time_blocks.hpp"
#include "metrics/sum_evaluator.hpp"
#include "stats/distributions.hpp"

namespace shadowgate {
namespace {

constexpr double kFewestUnits = 30;
constexpr size_t kFewestSharedCells = 1000;

double variance_of(const std::vector<double>& values) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const double value : values) {
    if (std::isnan(value)) continue;
    const double offset = value - mean;
    mean += offset / ++count;
    squares += offset * (value - mean);
  }
  return count > 1 ? squares / (count - 1) : kUnknown;
}

}  // namespace

// Results of 0 or 1 on independent rows need no resampling.
bool Job::answer_from_counts(const Sample& sample, const Mean& mean) {
  bool are_marks = mean.range.low == 0 && mean.range.high == 1 && !sample.is_weighted && !sample.is_clustered;
  std::array<std::array<double, 2>, 2> counts{};
  for_each_row(sample.cells.size(), [&](Row index) {
    const SampleCell& cell = sample.cells[index];
    const double before = mean.term({.sample = &sample, .cell = &cell, .model = kProduction});
    if (std::isnan(before)) {
      estimate_.counted_rows -= cell.count;
    } else if (are_marks) {
      const double after = mean.term({.sample = &sample, .cell = &cell, .model = kShadow});
      are_marks = (before == 0 || before == 1) && (after == 0 || after == 1);
      counts[before == 1 ? 1 : 0][after == 1 ? 1 : 0] += cell.count;
    }
  });
  const double rows = estimate_.counted_rows;
  if (!are_marks || rows == 0) return false;

  const PerModel<double> ones{counts[1][1] + counts[1][0], counts[1][1] + counts[0][1]};
  const bool rise_is_gain = question_.metric->higher_is_better;
  const double gains = rise_is_gain ? counts[0][1] : counts[1][0];
  const double losses = rise_is_gain ? counts[1][0] : counts[0][1];
  estimate_.values = {ones[0] / rows, ones[1] / rows};
  estimate_.exact_delta = (gains - losses) / rows;
  estimate_.variance = (((gains + losses) / rows) - (estimate_.delta() * estimate_.delta())) / rows;
  if (question_.aim == Aim::difference) {
    estimate_.method = "tango";
    estimate_.interval = tango_interval(gains, losses, rows, question_.tail);
    for (Asker& asker : askers_) asker.high = tango_interval(gains, losses, rows, asker.harm_tail).high;
    estimate_.p_value = mcnemar_p_value(gains, losses);
  } else if (question_.aim == Aim::each_model) {
    estimate_.method = "wilson";
    for (const size_t model : kModels) estimate_.each[model] = wilson_interval(ones[model], rows, question_.tail);
  }
  return true;
}

// Leaves an evaluator if there is resampling to do.
void Job::start(const Sample& sample, bool in_full) {
  const Metric& metric = *question_.metric;
  estimate_.rows = estimate_.counted_rows = sample.rows;
  if (sample.has_large_clusters) estimate_.large_clusters = sample.independent_units;
  if (sample.cells.empty()) {
    estimate_.why_no_interval =
        metric.reads.needs_labels ? "no answered request has a label yet" : "no request has the answers that it needs";
    return;
  }
  const std::optional<Mean> mean = metric.as_mean == nullptr ? std::nullopt : metric.as_mean(*sample.pairs);
  if (mean && answer_from_counts(sample, *mean)) return;

  std::unique_ptr<Evaluator> evaluator =
      mean ? std::make_unique<SumEvaluator>(sample, mean_formula(sample, *mean, metric.higher_is_better, question_.aim))
           : metric.evaluator(sample, question_.aim);
  estimate_.values = evaluator->observed();
  if (!std::isfinite(estimate_.delta())) {
    const bool overflows = std::isinf(estimate_.values[0]) || std::isinf(estimate_.values[1]);
    estimate_.why_no_interval =
        std::string("it is undefined, since ") + (overflows ? "the values are too large" : metric.undefined_when);
    return;
  }
  if (in_full && question_.with_curves) estimate_.curves = evaluator->curves();
  if (in_full && question_.aim == Aim::difference && !sample.is_weighted && !sample.is_clustered)
    estimate_.p_value = evaluator->p_value();
  if (question_.aim == Aim::point) return;
  const double fewest = sample.pairs->clustering == Clustering::by_time ? kFewestTimeBlocks : kFewestUnits;
  if (estimate_.counted_rows < kFewestUnits || sample.independent_units < fewest) {
    const bool lacks_rows = estimate_.counted_rows <= sample.independent_units || sample.independent_units >= fewest;
    estimate_.why_no_interval =
        "it rests on only " +
        (lacks_rows ? format_count(estimate_.counted_rows, "request")
                    : format_count(sample.independent_units, noun_for(sample.pairs->clustering))) +
        ", and an interval needs " + format_count(lacks_rows ? kFewestUnits : fewest);
    return;
  }
  estimate_.harm_allowed = evaluator->harm_allowed();
  if (sample.has_large_clusters && in_full) extreme_cluster_ = extreme_cluster_share(sample, mean, question_.aim);
  evaluator_ = std::move(evaluator);
}

void Job::record(const PerModel<Readings>& readings, size_t lanes) {
  const auto append = [lanes](std::vector<double>& series, const Lanes& values) {
    for (size_t lane = 0; lane < lanes; ++lane) series.push_back(values[lane]);
  };
  const bool helped_is_high = question_.metric->higher_is_better;
  const auto low = [&](size_t model) { return helped_is_high ? readings[model].harmed : readings[model].helped; };
  const auto high = [&](size_t model) { return helped_is_high ? readings[model].helped : readings[model].harmed; };
  const auto& [production, shadow] = readings;
  append(plain_differences_, shadow.plain - production.plain);
  if (question_.aim == Aim::difference) {
    append(lows_[0], question_.metric->sign() * (shadow.harmed - production.helped));
    append(highs_[0], question_.metric->sign() * (shadow.helped - production.harmed));
  } else if (question_.aim == Aim::ratio) {
    append(lows_[0], low(kShadow) / high(kProduction));
    append(highs_[0], high(kShadow) / low(kProduction));
  } else {
    for (const size_t model : kModels) {
      append(lows_[model], low(model));
      append(highs_[model], high(model));
    }
  }
}

// The imaginary row stands for a cluster that the log does not hold, so it reaches as far as the most extreme that it
// does.
void Job::allow_for_extreme_cluster(uint64_t seed) {
  for (const size_t series : kModels) {
    std::vector<double>& lows = lows_[series];
    std::vector<double>& highs = highs_[series];
    double reach_of_row = 0;
    for (size_t i = 0; i < lows.size(); ++i)
      reach_of_row += std::fmax(highs[i] - lows[i], 0) / 2 / static_cast<double>(lows.size());
    const double further = (extreme_cluster_ * std::sqrt(variance_of(lows))) - reach_of_row;
    for (size_t i = 0; further > 0 && i < lows.size(); ++i) {
      const double weight = Draw(seed, static_cast<uint32_t>(i / kLanes), 1).guard()[i % kLanes];
      lows[i] -= further * weight;
      highs[i] += further * weight;
    }
  }
}

void Job::conclude(const Comparison& settings) {
  if (extreme_cluster_ > 0) allow_for_extreme_cluster(settings.seed);
  if (const double blocks = estimate_.large_clusters; blocks > 0 && blocks < kFewestUnits) {
    question_.tail = tail_for_few(question_.tail, blocks);
    for (Asker& asker : askers_) asker.harm_tail = tail_for_few(asker.harm_tail, blocks);
  }
  for (Asker& asker : askers_) {
    if (question_.aim == Aim::difference)
      asker.high = std::max(upper_bound_of(highs_[0], asker.harm_tail), estimate_.delta());
  }
  const auto interval_of = [&](size_t series, double point) {
    const Interval bounds{.low = lower_bound_of(std::move(lows_[series]), question_.tail),
                          .high = upper_bound_of(std::move(highs_[series]), question_.tail)};
    if (bounds.is_known()) return Interval{.low = std::min(bounds.low, point), .high = std::max(bounds.high, point)};
    estimate_.why_no_interval =
        "it is undefined in too many resamples, in which " + std::string(question_.metric->undefined_when);
    return Interval{};
  };
  estimate_.method = "bootstrap";
  estimate_.undefined_resamples =
      static_cast<double>(std::ranges::count_if(plain_differences_, [](double value) { return std::isnan(value); }));
  estimate_.variance = variance_of(std::exchange(plain_differences_, {}));
  if (question_.aim == Aim::each_model) {
    for (const size_t model : kModels) estimate_.each[model] = interval_of(model, estimate_.values[model]);
  } else {
    estimate_.interval = interval_of(
        0, question_.aim == Aim::ratio ? estimate_.values[kShadow] / estimate_.values[kProduction] : estimate_.delta());
  }
}

size_t Job::step(const Source& source, const Comparison& settings, Share share, const Observer& observer) {
  if (share == Share::partner && question_.aim == Aim::point) {
    sample_.reset();
    return 0;
  }
  std::optional<Sample>& built = sample_->sample;
  if (!built) {
    const Pairs& pairs = sample_->spec.input == Input::costs ? *source.costs : *source.answers;
    built.emplace(pairs, sample_->spec);
    return sample_->spec.subset ? sample_->spec.subset->size() : pairs.size();
  }
  const size_t cells = built->cells.size();
  if (evaluator_) {
    const size_t next = first_ + plain_differences_.size();
    record(evaluator_->resample(Draw(settings.seed, static_cast<uint32_t>(next / kLanes), built->guard_mass)),
           std::min(kLanes, end_ - next));
    if (next + kLanes < end_) return cells;
    if (!is_shared_) conclude(settings);
    evaluator_.reset();
  } else if (share != Share::partner || cells >= kFewestSharedCells) {
    if (settings.sequential && question_.aim != Aim::point) {
      question_.tail = sequential_tail(question_.tail, built->independent_units);
      for (Asker& asker : askers_) asker.harm_tail = sequential_tail(asker.harm_tail, built->independent_units);
    }
    start(*built, share != Share::partner);
    for (const Asker& asker : observer&& share != Share::partner ? askers_ : std::vector<Asker>())
      observer(asker.asked, question_.aimed_at(question_.aim, std::min(question_.tail, asker.harm_tail)), *built,
               estimate_);
    // A p-value holds for one look only.
    if (settings.sequential) estimate_.p_value = kUnknown;
    // The leader takes fewer, since it also has the p-values, the curves and the small jobs.
    is_shared_ = evaluator_ && share != Share::all && cells >= kFewestSharedCells;
    const size_t split = settings.resamples * 2 / 5 / kLanes * kLanes;
    first_ = share == Share::partner ? split : 0;
    end_ = is_shared_ && share == Share::leader ? split : settings.resamples;
  }
  if (!evaluator_) sample_.reset();
  return cells;
}

void Job::give_resamples(std::vector<double>& all) const {
  for (const std::vector<double>* resamples : series()) all.append_range(*resamples);
}

void Job::take_resamples(std::span<const double>& all, const Comparison& settings) {
  if (!is_shared_) return;
  const size_t count = settings.resamples - end_;
  for (std::vector<double>* resamples : series()) {
    if (resamples->empty()) continue;
    if (all.size() < count) throw std::logic_error("the partner gave too few resamples");
    resamples->append_range(all.first(count));
    all = all.subspan(count);
  }
  conclude(settings);
}

std::vector<double> Jobs::give_resamples() const {
  std::vector<double> all;
  for (const Job& job : jobs_) job.give_resamples(all);
  return all;
}

void Jobs::take_resamples(std::span<const double> all) {
  for (Job& job : jobs_) job.take_resamples(all, *settings_);
  if (!all.empty()) throw std::logic_error("the partner gave too many resamples");
}

double Job::progress() const {
  return is_done()
             ? 1
             : static_cast<double>(plain_differences_.size()) / static_cast<double>(std::max<size_t>(end_ - first_, 1));
}

Asked Jobs::ask(const Question& question) {
  if (settings_->sequential && question.aim != Aim::point) {
    if (source_.answers->clustering == Clustering::by_field) {
      fail_setting(
          "comparison.sequential",
          "has no sound interval for clustered rows, since clusters grow as the log does. Remove one of them.");
    }
    if (!question.metric->is_smooth) {
      fail_setting("comparison.sequential", std::string("has no sound interval for ") + question.metric->name +
                                                ". Use another metric, such as brier or roc_auc, or check once.");
    }
  }
  const Asked ticket{asked_++};
  for (Job& job : jobs_) {
    Question& asked = job.question();
    const bool is_same_metric = asked.metric == question.metric && asked.subset == question.subset &&
                                asked.worst_case == question.worst_case && asked.only_model == question.only_model;
    if (!is_same_metric || (question.aim != Aim::point && (asked.aim != question.aim || asked.tail != question.tail)))
      continue;
    asked.with_curves |= question.with_curves;
    job.add_asker(ticket, question.aim == Aim::point ? asked.tail : question.harm_tail);
    return ticket;
  }
  SampleSpec spec = question.metric->reads;
  spec.subset = question.subset;
  spec.worst_case = question.worst_case;
  spec.only_model = question.only_model;
  const auto found = std::ranges::find_if(samples_, [&](const auto& sample) { return sample.lock()->spec == spec; });
  const auto sample =
      found == samples_.end() ? std::make_shared<SharedSample>(SharedSample{.spec = spec}) : found->lock();
  if (found == samples_.end()) samples_.push_back(sample);
  jobs_.emplace_back(question, sample).add_asker(ticket, question.harm_tail);
  return ticket;
}

void Job::give_estimates(std::vector<Estimate>& all) const {
  for (const Asker& asker : askers_) {
    Interval& interval = (all[std::to_underlying(asker.asked)] = estimate_).interval;
    if (interval.is_known() && std::isfinite(asker.high)) interval.high = asker.high;
  }
}

std::vector<Estimate> Jobs::estimates() const {
  std::vector<Estimate> all(asked_);
  for (const Job& job : jobs_) job.give_estimates(all);
  return all;
}

bool Jobs::step() {
  // About a hundredth of a second, unless one pass over the cells takes longer.
  constexpr size_t kCellsPerStep = size_t{1} << 20U;
  constexpr size_t kOverheadInCells = 2000;
  for (size_t worked = 0; current_ < jobs_.size() && worked < kCellsPerStep;) {
    worked += kOverheadInCells + jobs_[current_].step(source_, *settings_, share_, observer_);
    if (jobs_[current_].is_done()) ++current_;
  }
  return current_ < jobs_.size();
}

double Jobs::progress() const {
  if (current_ == jobs_.size()) return 1;
  return (static_cast<double>(current_) + jobs_[current_].progress()) / static_cast<double>(jobs_.size());
}

}  // namespace shadowgate

#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "estimate/estimate.hpp"

namespace shadowgate {

// A sample that several jobs share. The first to run builds it, and the last lets it go.
struct SharedSample {
  SampleSpec spec;
  std::optional<Sample> sample;
};

// Two instances that hold the same pairs can split the resamples of the large jobs. No sum is split, so the
// result is the same to the byte.
enum class Share : uint8_t { all, leader, partner };

// Is shown each estimate, with its values but no interval yet, while its sample is at hand.
using Observer = std::function<void(Asked, const Question&, const Sample&, const Estimate&)>;

// Answers one question, in steps of bounded length.
class Job {
 public:
  Job(Question question, std::shared_ptr<SharedSample> sample)
      : question_(std::move(question)), sample_(std::move(sample)) {
    estimate_.metric = question_.metric;
  }

  Question& question() { return question_; }
  // Those who share a job may differ in the upper end of the interval.
  void add_asker(Asked asked, double harm_tail) { askers_.push_back({.asked = asked, .harm_tail = harm_tail}); }
  void give_estimates(std::vector<Estimate>& all) const;
  [[nodiscard]] bool is_done() const { return !sample_; }
  [[nodiscard]] double progress() const;

  // Returns how many cells it worked through.
  size_t step(const Source& source, const Comparison& settings, Share share, const Observer& observer);

  // The partner gives its resamples, and the leader takes its own from the front of them.
  void give_resamples(std::vector<double>& all) const;
  void take_resamples(std::span<const double>& all, const Comparison& settings);

 private:
  void start(const Sample& sample, bool in_full);
  bool answer_from_counts(const Sample& sample, const Mean& mean);
  void record(const PerModel<Readings>& readings, size_t lanes);
  void allow_for_extreme_cluster(uint64_t seed);
  void conclude(const Comparison& settings);
  auto series(this auto& job) {
    return std::array{&job.plain_differences_, &job.lows_[0], &job.highs_[0], &job.lows_[1], &job.highs_[1]};
  }

  struct Asker {
    Asked asked;
    double harm_tail;
    double high = kUnknown;
  };

  std::vector<Asker> askers_;
  Question question_;
  std::shared_ptr<SharedSample> sample_;
  std::unique_ptr<Evaluator> evaluator_;
  Estimate estimate_;
  // The resamples of this instance.
  size_t first_ = 0;
  size_t end_ = 0;
  bool is_shared_ = false;
  double extreme_cluster_ = 0;  // in standard errors
  // For each resample: the least and the most that the difference, the ratio, or each model's value could be.
  PerModel<std::vector<double>> lows_;
  PerModel<std::vector<double>> highs_;
  std::vector<double> plain_differences_;
};

// The checks' questions, and the work of answering them.
class Jobs {
 public:
  Jobs(const Source& source, const Comparison& settings, Observer observer)
      : source_(source), settings_(&settings), observer_(std::move(observer)) {}

  // Equal questions share one job.
  Asked ask(const Question& question);
  // The tail at which to read an interval on so many rows, which is less if a log may be checked again.
  [[nodiscard]] double tail_for(double tail, double rows) const {
    return settings_->sequential ? sequential_tail(tail, rows) : tail;
  }
  // Once all steps have run.
  [[nodiscard]] std::vector<Estimate> estimates() const;

  // Before the first step. The leader's estimates are complete once it has taken the partner's resamples.
  void set_share(Share share) { share_ = share; }
  [[nodiscard]] std::vector<double> give_resamples() const;
  void take_resamples(std::span<const double> all);

  // False once nothing is left to do.
  bool step();
  [[nodiscard]] double progress() const;

 private:
  Source source_;
  const Comparison* settings_;
  Observer observer_;
  std::deque<Job> jobs_;
  std::vector<std::weak_ptr<SharedSample>> samples_;
  uint32_t asked_ = 0;
  size_t current_ = 0;
  Share share_ = Share::all;
};

}  // namespace shadowgate

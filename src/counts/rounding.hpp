#pragma once

#include "counts/bounds.hpp"
#include "judge/judging.hpp"

namespace shadowgate {

// Calls the judges twice more: with every rounded value at its worst for the shadow, and at its best. How far a
// finding then moves is its `rounding`, and one that then holds the release asks for review.
class RoundingReview {
 public:
  explicit RoundingReview(const CountedPairs& counted) : counted_(&counted) {}

  // For the jobs, so that each estimate is bounded while its sample is at hand.
  Observer observer();
  void review(const Judging& judging, Findings& findings) const;

 private:
  struct Bounds {
    Asked asked;
    Question question;
    PerModel<Rounding> of;
  };

  // `lean` is -1 against the shadow, and 1 for it.
  [[nodiscard]] Findings judge_leaning(const Judging& judging, double lean) const;
  static void lean_estimate(Estimate& estimate, const Bounds& bounds, double lean);

  const CountedPairs* counted_;
  std::vector<Bounds> bounds_;
};

}  // namespace shadowgate

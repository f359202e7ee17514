#pragma once

#include <span>
#include <vector>

#include "stats/draw.hpp"

namespace shadowgate {

// Units in the order of one model's scores, highest first, for the metrics that rank. Each score that a positive
// has is a step, with three sums: the negatives since the last step, the negatives tied with it, and its positives.
// Resampling fills those sums without a branch and without sorting again.
class RankedSums {
 public:
  static constexpr size_t kAbove = 0;
  static constexpr size_t kTied = 1;
  static constexpr size_t kPositives = 2;
  static constexpr size_t kSlotsPerStep = 3;

  // Adds the units of one score, which is lower than those before.
  void add_score(std::span<const Unit> positives, std::span<const Unit> negatives);

  // Calls visit(sums) for run after run of steps. The sums are IntLanes where they are small counts, or else Lanes.
  // Without a draw they are as observed.
  template <class Visit>
  void sweep(const Draw* draw, Visit visit) const {
    std::vector<PackedCounts> packed(kStepsPerRun * kSlotsPerStep);
    std::vector<IntLanes> counts(packed.size());
    std::vector<Lanes> masses;
    for (const Run& run : runs_) {
      const auto own = std::span(counts).first(run.steps * kSlotsPerStep);
      count_copies(run, draw, packed, own);
      if (run.heavy.empty() && run.copies.size() <= kCopiesPerRun) {
        visit(std::span<const IntLanes>(own));
      } else {
        add_heavy(run, draw, own, masses);
        visit(std::span<const Lanes>(masses));
      }
    }
  }

 private:
  // So few that the sums stay in the fastest cache, and that their products fit in 32 bits.
  static constexpr size_t kStepsPerRun = 64;
  static constexpr size_t kCopiesPerRun = 4096;

  struct Copy {
    uint32_t key_low;
    uint32_t key_high;
    uint32_t slot;
  };
  struct Heavy {
    Unit unit;
    uint32_t slot;
  };
  struct Run {
    std::vector<Copy> copies;
    std::vector<Heavy> heavy;
    size_t steps = 0;
  };

  void add(const Unit& unit, size_t slot);
  static void count_copies(const Run& run, const Draw* draw, std::span<PackedCounts> packed,
                           std::span<IntLanes> counts);
  static void add_heavy(const Run& run, const Draw* draw, std::span<const IntLanes> counts, std::vector<Lanes>& masses);

  std::vector<Run> runs_;
  bool step_is_open_ = false;
};

}  // namespace shadowgate

#include "stats/ranked_sums.hpp"

#include <algorithm>
#include <utility>

namespace shadowgate {

void RankedSums::add(const Unit& unit, size_t slot) {
  Run& run = runs_.back();
  const auto index = static_cast<uint32_t>(((run.steps - 1) * kSlotsPerStep) + slot);
  if (unit.scale != 1 || !unit.is_few()) {
    run.heavy.push_back({.unit = unit, .slot = index});
    return;
  }
  for (uint32_t copy = 0; copy < unit.copies; ++copy) {
    const uint64_t key = unit.key_of_copy(copy);
    run.copies.push_back(
        {.key_low = static_cast<uint32_t>(key), .key_high = static_cast<uint32_t>(key >> 32U), .slot = index});
  }
}

void RankedSums::add_score(std::span<const Unit> positives, std::span<const Unit> negatives) {
  if (runs_.empty() || runs_.back().copies.size() > kCopiesPerRun / 2 ||
      (!step_is_open_ && runs_.back().steps == kStepsPerRun)) {
    runs_.emplace_back();
    step_is_open_ = false;
  }
  if (!step_is_open_) ++runs_.back().steps;
  for (const Unit& unit : negatives) add(unit, positives.empty() ? kAbove : kTied);
  for (const Unit& unit : positives) add(unit, kPositives);
  step_is_open_ = positives.empty();
}

[[gnu::noinline]] void RankedSums::count_copies(const Run& run, const Draw* draw, std::span<PackedCounts> packed,
                                                std::span<IntLanes> counts) {
  if (draw == nullptr) {
    std::ranges::fill(counts, IntLanes{});
    for (const Copy& copy : run.copies) counts[copy.slot] += 1;
    return;
  }
  const Draw local = *draw;  // so that the stores below cannot be thought to change it
  // A score that thousands share is counted in parts, since the packed sums hold only 16 bits.
  size_t first = 0;
  do {
    const size_t size = std::min(kCopiesPerRun, run.copies.size() - first);
    for (const Copy& copy : std::span(run.copies).subspan(first, size))
      packed[copy.slot].add(local.poisson(copy.key_low, copy.key_high), local.even_bytes());
    for (size_t slot = 0; slot < counts.size(); ++slot) {
      const IntLanes part = std::exchange(packed[slot], {}).unpack();
      counts[slot] = first == 0 ? part : counts[slot] + part;
    }
    first += size;
  } while (first < run.copies.size());
}

[[gnu::noinline]] void RankedSums::add_heavy(const Run& run, const Draw* draw, std::span<const IntLanes> counts,
                                             std::vector<Lanes>& masses) {
  masses.resize(counts.size());
  for (size_t slot = 0; slot < counts.size(); ++slot) masses[slot] = to_lanes(counts[slot]);
  for (const Heavy& heavy : run.heavy)
    masses[heavy.slot] += draw == nullptr ? in_all_lanes(heavy.unit.mass()) : draw->mass(heavy.unit);
}

}  // namespace shadowgate

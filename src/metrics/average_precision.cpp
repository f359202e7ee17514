#include "metrics/catalogue.hpp"
#include "metrics/ranking.hpp"

namespace shadowgate::catalogue {
namespace {

struct Sweep {
  Lanes hits{};
  Lanes false_alarms{};
  Lanes area{};
  Lanes area_below_guard{};  // with the imaginary row at the top
};

template <class Sums>
[[gnu::noinline]] void add_run(std::span<const Sums> sums, const RankGuard& guard, Sweep& sweep) {
  // Keeps 0 / 0 out of a step that a resample leaves empty.
  constexpr double kTiny = 1e-300;
  const Lanes guard_hits = guard.is_positive ? guard.mass : Lanes{};
  for (size_t step = 0; step < sums.size(); step += RankedSums::kSlotsPerStep) {
    const Lanes found = to_lanes(sums[step + RankedSums::kPositives]);
    sweep.hits += found;
    sweep.false_alarms += to_lanes(sums[step + RankedSums::kAbove] + sums[step + RankedSums::kTied]);
    const Lanes selected = sweep.hits + sweep.false_alarms + kTiny;
    sweep.area += found * sweep.hits / selected;
    sweep.area_below_guard += found * (sweep.hits + guard_hits) / (selected + guard.mass);
  }
}

Readings average_precision_of(const RankedSums& sums, const Draw* draw, const RankGuard& guard) {
  Sweep sweep;
  sums.sweep(draw, [&](auto run) { add_run(run, guard, sweep); });
  const Lanes plain = sweep.area / sweep.hits;
  if (!guard.is_positive) return {.plain = plain, .helped = plain, .harmed = sweep.area_below_guard / sweep.hits};
  const Lanes positives = sweep.hits + guard.mass;
  return {.plain = plain,
          .helped = (sweep.area_below_guard + guard.mass) / positives,
          .harmed = (sweep.area + (guard.mass * positives / (positives + sweep.false_alarms))) / positives};
}

}  // namespace

Metric average_precision() {
  return {.name = "average_precision",
          .title = "Average precision",
          .needs = Needs::scores,
          .reads = {.input = Input::scores},
          .is_smooth = false,
          .undefined_when = "no outcome is positive",
          .evaluator = [](const Sample& sample, Aim) -> std::unique_ptr<Evaluator> {
            return std::make_unique<RankingEvaluator>(sample, average_precision_of);
          }};
}

}  // namespace shadowgate::catalogue

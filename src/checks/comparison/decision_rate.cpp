#include <algorithm>
#include <ranges>

#include "estimate/shifts.hpp"
#include "judge/check.hpp"

// The same ranking can send four times the alerts. This needs no labels, so it covers every pair.
namespace shadowgate::checks::decision_rate {

constexpr const char* kSetting = "comparison.max_rate_ratio";
constexpr Flag kMoved{"RATE_MOVED", Effect::review};
constexpr size_t kMostNamed = 5;
constexpr size_t kMostListed = 100;

// For each class, of the share of the requests that get it.
std::vector<Shift> measure(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  Shifts in_clusters(pairs, pairs.classes.size(), {.weighs = false});
  for_each_row(pairs.cluster.size(), [&](Row row) {
    if (!pairs.both_answered(row) || pairs.agree(row)) return;
    in_clusters.add(static_cast<size_t>(pairs.models[kProduction].prediction.number(row)), row, 1, 0);
    in_clusters.add(static_cast<size_t>(pairs.models[kShadow].prediction.number(row)), row, 0, 1);
  });
  std::vector<Shift> rates = std::move(in_clusters).finish();
  double answered = 0;
  for (const ClassTally& tally : evidence.classes) answered += tally.decided[kProduction];
  for (size_t index = 0; const ClassTally& tally : evidence.classes) {
    Shift& rate = rates[index++];
    rate.mass = answered;
    rate.totals = tally.decided;
    if (!pairs.cluster) rate.squares = tally.decided[kProduction] + tally.decided[kShadow] - (2 * tally.agreed);
  }
  return rates;
}

std::string spell_move(const Shift& rate, const char* joint) {
  return format_percent(rate.mean(kProduction)) + joint + format_percent(rate.mean(kShadow));
}

Finding show_rates(const Pairs& pairs, const std::vector<Shift>& rates, std::span<const size_t> order) {
  Finding finding{
      .title = "Rate of deciding " + printable(pairs.class_name(order[0]), 30),
      .measure = Noted{spell_move(rates[order[0]], " → ")},
      .detail = "Over " + format_count(rates[0].mass, "answered request") + ", the rate of each decision goes"};
  for (size_t place = 0; place < std::min(order.size(), kMostListed); ++place) {
    const Shift& rate = rates[order[place]];
    const std::string name = pairs.class_name(order[place]);
    finding.values["rates"][name] =
        json_numbers({{"production", rate.mean(kProduction)}, {"shadow", rate.mean(kShadow)}});
    if (place < kMostNamed)
      finding.detail += (place == 0 ? " from " : "; from ") + spell_move(rate, " to ") + " for " + quote(name);
  }
  finding.detail += order.size() > kMostNamed ? ". The others move less clearly." : ".";
  return finding;
}

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (!pairs.is_classification() || !pairs.has_marks()) return;
  const std::vector<Shift> rates = measure(evidence);
  if (rates.empty() || rates[0].mass == 0) return;
  auto order = std::views::iota(size_t{0}, rates.size()) | std::ranges::to<std::vector>();
  std::ranges::stable_sort(order, std::greater(), [&](size_t index) {
    return pairs.task == Task::binary && index == pairs.positive ? HUGE_VAL : std::abs(rates[index].z());
  });

  const double limit = evidence.policy.number(kSetting);
  std::vector<size_t> moved = order;
  std::erase_if(moved, [&](size_t index) {
    const auto [lower, higher] = std::minmax(rates[index].totals[0], rates[index].totals[1]);
    return !(higher >= limit * lower) ||
           !plan.shows_harm(std::abs(rates[index].z()), rates[index].mass, 2 * static_cast<double>(rates.size()));
  });
  std::ranges::stable_partition(order, [&](size_t index) { return std::ranges::contains(moved, index); });
  Finding finding = show_rates(pairs, rates, order);
  if (!moved.empty()) {
    std::vector<std::string> names;
    names.reserve(moved.size());
    for (const size_t index : moved) names.push_back(quote(pairs.class_name(index)));
    finding.raise(kMoved,
                  " The rate of " + list_of(names, kMostNamed) + " moves by a factor of " + format_exact(limit) +
                      " or more here, and chance does not explain the move.",
                  {.text = "Check that the shadow is meant to decide at other rates, and that whatever acts on its "
                           "decisions is ready. If not, look at its threshold.",
                   .rows = "disagreements"});
  }
  plan.report(finding);
}

Check define() {
  return {.name = "decision_rate",
          .category = Category::behaviour,
          .flags = {kMoved},
          .harm_share = 1,
          .is_asked_for = always,
          .settings = {{kSetting, "Max change in a decision's rate",
                        "By what factor the rate of a decision may rise or fall.",
                        R"("type": "number", "exclusiveMinimum": 1)", 1.5}},
          .plan = plan};
}

}  // namespace shadowgate::checks::decision_rate

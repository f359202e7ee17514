#include <algorithm>

#include "judge/limited.hpp"

namespace shadowgate::checks::prediction_dislocation {

constexpr const char* kMove = "comparison.dislocation.move";
constexpr const char* kMaxShare = "comparison.dislocation.max_share";
constexpr const char* kTitle = "Large rises";
constexpr Flag kDislocation{"DISLOCATION", Effect::review};

// The histogram runs to twice the large move on each side, with the rest in the outer bars.
constexpr int kBarsPerMove = 5;
constexpr int kBarsPerSide = 2 * kBarsPerMove;

struct Moves {
  double up = 0;
  double down = 0;
  std::array<double, 2 * size_t{kBarsPerSide} + 2> bars{};
};

Moves measure(const Sample& sample, double large) {
  // So that 0.8 to 1.0 is a move of a quarter, although the doubles fall just short.
  constexpr double kRounding = 1e-12;
  Moves moves;
  for (const SampleCell& cell : sample.cells) {
    const auto [before, after] = cell.answers;
    const double size = after == before ? 0 : (std::abs(after - before) / std::abs(before) / large) + kRounding;
    if (size >= 1) (after > before ? moves.up : moves.down) += cell.unit.mass();
    const auto steps = static_cast<size_t>(std::min<double>(size * kBarsPerMove, kBarsPerSide));
    moves.bars.at(after < before ? kBarsPerSide - steps : kBarsPerSide + 1 + steps) += cell.unit.mass();
  }
  return moves;
}

// A few strays do not count.
bool takes_either_sign(const Sample& sample) {
  std::array<double, 2> masses{};
  for (const SampleCell& cell : sample.cells) {
    if (cell.answers[kProduction] != 0) masses.at(cell.answers[kProduction] > 0 ? 1 : 0) += cell.unit.mass();
  }
  return std::min(masses[0], masses[1]) > sample.mass / 50;
}

Json chart(const Moves& moves, double mass, double large) {
  Json bars = Json::array();
  for (int bar = -kBarsPerSide - 1; const double bar_mass : moves.bars) {
    const auto edge = [&](int steps) {
      return json_number(std::abs(steps) > kBarsPerSide ? kUnknown : steps * large / kBarsPerMove);
    };
    bars.push_back({{"from", edge(bar)}, {"to", edge(bar + 1)}, {"share", json_number(bar_mass / mass)}});
    ++bar;
  }
  return {{"move", json_number(large)}, {"bars", bars}};
}

void plan(const Evidence& evidence, Plan& plan) {
  if (evidence.pairs.task != Task::regression) {
    evidence.policy.refuse_if_changed("comparison.dislocation", "it is for regression. Remove it, or set task");
    return;
  }
  const Sample sample(evidence.pairs, {.needs_labels = false});
  if (sample.cells.empty()) {
    plan.report(not_compared(kTitle, "no request was answered by both models"));
    return;
  }
  if (takes_either_sign(sample) && !evidence.policy.changed.contains("comparison.dislocation")) {
    plan.report(not_compared(kTitle, "production predicts both above and below zero, where a move has no share"));
    return;
  }
  const double large = evidence.policy.number(kMove);
  const Moves moves = measure(sample, large);
  const Counted up{moves.up / sample.mass, {evidence.policy.number(kMaxShare)}, Counted::Style::share};
  const double down = moves.down / sample.mass;
  Finding finding = hold(up, kDislocation,
                         {.title = kTitle,
                          .detail = "The prediction rises by " + format_percent(large, 10) + " or more for " +
                                    up.spell_value() + " of the " + (sample.is_weighted ? "weight" : "requests"),
                          .values = json_numbers({{"share_up", up.value}, {"share_down", down}}),
                          .advice = {"Find out whose predictions rise, and consider capping or phasing in the rises."},
                          .charts = {{"dislocation", chart(moves, sample.mass, large)}}});
  finding.detail += " It falls as far for " + format_percent(down) + ".";
  plan.report(finding);
}

Check define() {
  return {
      .name = "prediction_dislocation",
      .category = Category::behaviour,
      .flags = {kDislocation},
      .settings = {{kMove, "A large move",
                    "For regression: a change from production's prediction by this share or more.", kPositive, 0.25},
                   {kMaxShare, "Max large rises",
                    "The share of the requests, by weight, whose prediction may rise by a large move.", kShare, 0.1}},
      .plan = plan};
}

}  // namespace shadowgate::checks::prediction_dislocation

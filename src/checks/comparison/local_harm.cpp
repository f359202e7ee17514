#include <algorithm>

#include "checks/comparison/division.hpp"
#include "judge/check.hpp"
#include "metrics/row_loss.hpp"

// Harm that is large in one place and lost in the average: in a segment, a class or a stretch of time. The place may be
// too small or too uniform for the main metric, so this reads what every request has.
namespace shadowgate::checks::local_harm {

constexpr const char* kSetting = "comparison.max_local_harm";
constexpr const char* kTitle = "Harm in one place";
constexpr Flag kHarm{"LOCAL_HARM", Effect::review};
constexpr size_t kMostFindings = 10;

struct Signal {
  enum class Kind : uint8_t { loss, level, losses_of_answers };

  Kind kind;
  std::string name;
  std::function<double(size_t model, Row row)> term;
  Shifts::Rules rules;
  bool is_share = true;
  double least_ratio;
  double least_rise = 0;

  // A level is harmed by a move either way. The rest are harmed by a rise.
  [[nodiscard]] bool is_large(const Shift& shift) const {
    const double before = shift.mean(kProduction);
    const double after = shift.mean(kShadow);
    return (after >= least_ratio * before && shift.rise() >= least_rise) ||
           (kind == Kind::level && before >= least_ratio * after);
  }
};

// A log that starts later or ends sooner has lost nothing in between.
Interval shadow_period(const Pairs& pairs) {
  Interval period;
  for_each_row(pairs.time.size(), [&](Row row) {
    if (!pairs.is_paired(row)) return;
    period = {.low = std::fmin(period.low, pairs.time.number(row)),
              .high = std::fmax(period.high, pairs.time.number(row))};
  });
  return period;
}

// The loss comes first, because a level that moves to lower it is no harm.
std::vector<Signal> list_signals(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  const Policy& policy = evidence.policy;
  const bool is_regression = pairs.task == Task::regression;
  const double ratio = 1 + policy.number(kSetting);
  const bool has_labels = evidence.metric != nullptr && evidence.tally.labelled > 0;
  const bool are_values_usable = evidence.has_single_values || pairs.is_classification();
  const Shifts::Rules amounts{.largest_term = evidence.largest_amount};
  std::vector<Signal> signals;
  if (has_labels && are_values_usable && pairs.models[0].prediction && pairs.models[1].prediction) {
    signals.emplace_back(Signal::Kind::loss, name_of_row_loss(pairs), std::bind_front(row_loss, std::cref(pairs)),
                         amounts, pairs.is_classification(), ratio, pairs.is_classification() ? 0.01 : 0);
  }
  if (has_labels && evidence.has_single_values && both_give_probabilities(pairs)) {
    signals.emplace_back(Signal::Kind::loss, "log loss", std::bind_front(row_log_loss, std::cref(pairs)),
                         Shifts::Rules{.largest_term = -std::log(kLeastProbability)}, false, ratio, 0.01);
  }
  if ((is_regression && are_values_usable) || (pairs.task == Task::binary && pairs.has_marks())) {
    const size_t positive = pairs.positive.value_or(0);
    const auto level = [&pairs, is_regression, positive](size_t model, Row row) {
      const double answer = pairs.answered(model, row) ? pairs.models[model].prediction.number(row) : kUnknown;
      return is_regression || std::isnan(answer) ? std::abs(answer)
                                                 : static_cast<double>(answer == static_cast<double>(positive));
    };
    signals.emplace_back(
        Signal::Kind::level,
        is_regression ? "mean size of the predictions" : "rate of deciding " + quote(pairs.class_name(positive)), level,
        amounts, !is_regression, policy.number("comparison.max_rate_ratio"));
  }
  if (evidence.tally.shadow_answered < evidence.tally.requests(kProduction)) {
    const auto is_lost = [&pairs, period = shadow_period(pairs)](size_t model, Row row) {
      const double time = pairs.time.number(row);
      if (pairs.models[kProduction].states[row] == State::absent || time < period.low || time > period.high)
        return kUnknown;
      return pairs.answered(model, row) ? 0.0 : 1.0;
    };
    signals.emplace_back(Signal::Kind::losses_of_answers, "share of lost or failed requests", is_lost,
                         Shifts::Rules{.weighs = false}, true, ratio, 0.05);
  }
  return signals;
}

struct Harm {
  const Signal* signal = nullptr;
  size_t place = 0;
  Shift shift;
  double z = 0;
};

// Whether the models differ far more there than elsewhere, either way. That says nothing of which is better, so
// these few places may have half of the budget to themselves.
bool is_restless(const Shift& shift, const Shift& overall) {
  return shift.squares > overall.squares * ((3 * shift.mass / overall.mass) + (5 / overall.differing));
}

// The clearest harm of each place that has any, the clearest first.
std::vector<Harm> find_harms(const Division& division, const std::vector<Signal>& signals, double divisions,
                             const Plan& plan) {
  const auto is_level = [](const Signal& signal) { return signal.kind == Signal::Kind::level; };
  const auto applies = [&](const Signal& signal) {
    return !division.are_classes || (signal.is_share && !is_level(signal));
  };
  // A level has two ways to move.
  double shares = 0;
  for (const Signal& signal : signals) shares += applies(signal) ? divisions * (is_level(signal) ? 2 : 1) : 0;
  std::vector<Harm> harms(division.size());
  std::vector<bool> has_gained(division.size());
  for (const Signal& signal : signals) {
    if (!applies(signal)) continue;
    const auto [overall, shifts, z] = division.measure(signal.term, signal.rules);
    const auto restless = static_cast<size_t>(
        std::ranges::count_if(shifts, [&](const Shift& shift) { return is_restless(shift, overall); }));
    for (size_t place = 0; place < division.size(); ++place) {
      const Shift& shift = shifts[place];
      const double clearness = is_level(signal) ? std::abs(z[place]) : z[place];
      if (&signal == signals.data() && signal.kind == Signal::Kind::loss) has_gained[place] = z[place] < -2;
      if (clearness <= std::max(harms[place].z, 2.0) || !signal.is_large(shift) ||
          (is_level(signal) && has_gained[place]))
        continue;
      // Harm that is everywhere is for the other checks to name.
      if (signal.is_large(overall) && std::abs(shift.rise() - overall.rise()) < std::abs(overall.rise())) continue;
      const auto rivals = static_cast<double>(is_restless(shift, overall) ? restless : division.size());
      if (plan.shows_harm(clearness, shift.rows, 2 * shares * rivals))
        harms[place] = {.signal = &signal, .place = place, .shift = shift, .z = clearness};
    }
  }
  std::erase_if(harms, [](const Harm& harm) { return harm.z == 0; });
  // Rounded, so that the order of the rows cannot decide between equals.
  std::ranges::stable_sort(harms, std::greater(), [](const Harm& harm) { return static_cast<float>(harm.z); });
  return harms;
}

// Windows overlap, so one stands for all: the shortest that is nearly as clear as any. They come in order of length.
Harm shortest_window(const std::vector<Harm>& harms) {
  return std::ranges::min(harms, {},
                          [&](const Harm& harm) { return harm.z >= 0.8 * harms[0].z ? harm.place : SIZE_MAX; });
}

Finding describe(const Harm& harm, const std::string& place) {
  const auto spell = [&](size_t model) {
    return harm.signal->is_share ? format_percent(harm.shift.mean(model)) : format_number(harm.shift.mean(model), 3);
  };
  Finding finding{.subject = place,
                  .title = "Harm for " + place,
                  .measure = Noted{spell(kProduction) + " → " + spell(kShadow)},
                  .flag = kHarm,
                  .detail = "For " + place + ", the " + harm.signal->name + " goes from " + spell(kProduction) +
                            " to " + spell(kShadow) + " on " + format_count(harm.shift.rows, "request") +
                            ". Chance does not explain that.",
                  .advice = {"Find out what the shadow does differently for " + place + "."}};
  finding.values[harm.signal->name] = json_numbers(
      {{"production", harm.shift.mean(kProduction)}, {"shadow", harm.shift.mean(kShadow)}, {"rows", harm.shift.rows}});
  if (harm.signal->kind == Signal::Kind::losses_of_answers) finding.advice.rows = "lost";
  return finding;
}

void plan(const Evidence& evidence, Plan& plan) {
  const std::vector<Division> divisions = list_divisions(evidence);
  const bool lacks_times = evidence.policy.is_counted && evidence.policy.is_set("columns.time");
  if (divisions.empty() && !lacks_times) return;
  const std::vector<Signal> signals = list_signals(evidence);
  for (const Division& division : divisions) {
    std::vector<Harm> harms = find_harms(division, signals, static_cast<double>(divisions.size()), plan);
    if (!division.windows.empty() && !harms.empty()) harms = {shortest_window(harms)};
    const size_t shown = std::min(harms.size(), kMostFindings);
    for (size_t index = 0; index < shown; ++index) {
      Finding finding = describe(harms[index], division.name(harms[index].place));
      if (index + 1 == kMostFindings && harms.size() > shown)
        finding.detail += " " + format_count(static_cast<double>(harms.size() - shown)) + " more are harmed too.";
      plan.report(finding);
    }
  }
  plan.if_none =
      evidence.has_single_values && !lacks_times
          ? nothing_found(kTitle, "No segment, class or stretch of time is clearly and much worse off.")
          : needs_single_values(kTitle, "Only the decisions and lost requests of segments and classes were checked");
}

Check define() {
  return {.name = "local_harm",
          .category = Category::segments,
          .flags = {kHarm},
          .uses = {Use::segments},
          .harm_share = 4,
          .settings = {{kSetting, "Max harm in one place",
                        "By what share the errors may rise in one segment, class or stretch of time.", kPositive, 0.2}},
          .plan = plan};
}

}  // namespace shadowgate::checks::local_harm

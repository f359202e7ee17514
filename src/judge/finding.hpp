#pragma once

#include <variant>

#include "policy/policy.hpp"
#include "stats/gaps.hpp"

namespace shadowgate {

// What a check found, and its effect on the verdict unless the policy's `effects` says otherwise.
struct Flag {
  std::string_view name;
  Effect effect = Effect::none;

  bool operator==(const Flag&) const = default;
};

inline constexpr Flag kOk{"OK"};
inline constexpr Flag kNotApplicable{"NOT_APPLICABLE"};
inline constexpr Flag kUncertain{"UNCERTAIN", Effect::review};
inline constexpr Flag kUncertainNote{"UNCERTAIN"};
inline constexpr Flag kSubgroupWorse{"SUBGROUP_WORSE", Effect::review};
inline constexpr Flag kLimitExceeded{"LIMIT_EXCEEDED", Effect::block};
inline constexpr Flag kCriterionFailed{"CRITERION_FAILED", Effect::block};

enum class Outcome : uint8_t { worse, improved, non_inferior, uncertain };

struct Limit {
  double bound = 0;
  bool is_floor = false;
};

// The two models, held to a margin by the interval of a change in which positive is better.
struct Compared {
  PerModel<double> values{};
  Bounded change;
  double margin = 0;
  Outcome outcome = Outcome::uncertain;
  std::optional<double> must_exceed;  // if being within the margin is not enough
  std::string needs;                  // in words, if it is not the margin that decides
};

// One model's value, held to a limit by its interval.
struct Limited {
  Bounded measured;
  Limit limit;
};

// A number that is held to a limit as it stands, with no allowance for chance. Equality passes.
struct Counted {
  enum class Style : uint8_t { number, change, share, ratio };

  double value = 0;
  Limit limit;
  Style style = Style::number;
  std::optional<Interval> interval;  // only shown

  [[nodiscard]] std::string spell_value() const;
  [[nodiscard]] std::string spell_limit() const;
};

// Anything else, in a few words.
struct Noted {
  std::string value;
};

struct Skipped {};

// What to do next. The text suits every interface, and each adds its own way to the rest: a flag, or a button.
struct Advice {
  std::string text;
  std::string rows;     // the requests that show it, as RowExport names them
  std::string setting;  // the path of the one to change
  double fineness = 0;  // with which to count again
};

struct Check;

struct Finding {
  std::optional<std::string> subject;
  std::string title;
  std::variant<Compared, Limited, Counted, Noted, Skipped> measure = Noted();
  Flag flag = kOk;
  std::string detail;
  Json values = Json::object();  // besides those of the measure
  Advice advice;
  Json charts = Json::object();
  // It needs no line of its own: it found nothing, or another finding's sentence covers it.
  bool is_quiet = false;
  const Check* check = nullptr;  // Judging sets it

  void raise(Flag found, const std::string& sentence, Advice remedy);
};

Finding skipped(std::string title, std::string why, Advice advice = {});
Finding nothing_found(std::string title, std::string detail);
// For a check that a table of counts cannot serve.
Finding needs_single_values(std::string title, const std::string& opening = "Not checked");
Finding not_compared(std::string title, const std::string& reason, std::optional<std::string> subject = std::nullopt);

// The measure's numbers, then the finding's own.
Json values_of(const Finding& finding);
// As "ci_low" and "ci_high".
void add_interval(Json& values, const Interval& interval);

}  // namespace shadowgate

#pragma once

#include "estimate/job.hpp"
#include "judge/evidence.hpp"
#include "judge/finding.hpp"
#include "judge/wording.hpp"

namespace shadowgate {

// A function of the estimates alone, so it can be called with others.
using Judge = std::function<std::vector<Finding>(const Estimates&)>;

// A check asks its questions here, and leaves its judges.
struct Plan {
  const Check* check;
  size_t model;  // the one that limits are held against
  Jobs* jobs;
  // How often this check may find harm in a shadow that is as good as production, over all its tests.
  double harm_tail;
  std::vector<Judge> judges;
  std::optional<Finding> if_none;  // stands if the judges find nothing

  [[nodiscard]] Asked ask(const Question& question) const { return jobs->ask(question); }
  // For a judge of one finding, or of none.
  void judge(const std::function<std::optional<Finding>(const Estimates&)>& later);
  // For a finding that needs no estimate.
  void report(Finding finding);

  // Whether so many standard errors are beyond chance, in one of so many tests.
  [[nodiscard]] bool shows_harm(double z, double rows, double tests = 1) const;
};

// What a check is about. The reports arrange findings by it.
enum class Category : uint8_t {
  criteria,
  quality,
  guardrails,
  segments,
  fairness,
  behaviour,
  operations,
  limits,
  data,
  outlook
};

inline constexpr const char* kShare = R"("type": "number", "minimum": 0, "maximum": 1)";
inline constexpr const char* kAmount = R"("type": "number", "minimum": 0)";
inline constexpr const char* kPositive = R"("type": "number", "exclusiveMinimum": 0)";

// The policy's schema, the form and the types are made from these.
struct Setting {
  const char* path;  // in the policy
  const char* title;
  const char* description;
  const char* rule;  // keywords of JSON Schema
  double by_default = kUnknown;
  std::vector<Use> uses;  // besides the check's own, if it is given
};

inline bool always(const Policy& /*policy*/) { return true; }

struct Check {
  const char* name;
  Category category;
  std::vector<Flag> flags;  // all that it can raise
  std::vector<Use> uses;
  // The checks that test for harm divide one error rate among them, in proportion to this.
  double harm_share = 0;
  // One that has nowhere to look leaves its share to the others.
  bool (*has_places)(const Evidence&) = [](const Evidence&) { return true; };
  // It runs if one of these is given. Without any, it runs if `is_asked_for` says so.
  std::vector<Setting> asked_by;
  bool (*is_asked_for)(const Policy&) = [](const Policy& policy) { return policy.compares; };
  std::vector<Setting> settings;
  void (*plan)(const Evidence&, Plan&);
  // For a limit: gate_champion has it planned again, with production as the plan's model.
  bool can_hold_production = false;
  std::optional<Finding> if_not_run;

  [[nodiscard]] bool runs_under(const Policy& policy) const;
};

}  // namespace shadowgate

#include "judge/check.hpp"

// Says so when there are none.
namespace shadowgate::checks::limits {

Check define() {
  return {.name = "limits",
          .category = Category::limits,
          .is_asked_for = [](const Policy& policy) { return !policy.is_set("limits"); },
          .plan =
              [](const Evidence&, Plan& plan) {
                plan.report(skipped(
                    "Limits",
                    "The shadow was not judged on its own terms, and beating a bad model is no proof of a good one.",
                    {.text = "Add limits to the policy.", .setting = "limits"}));
              }};
}

}  // namespace shadowgate::checks::limits

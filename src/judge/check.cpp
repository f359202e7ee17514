#include "judge/check.hpp"

#include <algorithm>

#include "stats/distributions.hpp"

namespace shadowgate {

void Plan::judge(const std::function<std::optional<Finding>(const Estimates&)>& later) {
  judges.emplace_back([later](const Estimates& estimates) {
    const std::optional<Finding> finding = later(estimates);
    return finding ? std::vector{*finding} : std::vector<Finding>();
  });
}

void Plan::report(Finding finding) {
  judges.emplace_back([settled = std::vector{std::move(finding)}](const Estimates&) { return settled; });
}

bool Plan::shows_harm(double z, double rows, double tests) const {
  return z > 0 && normal_tail(z) < jobs->tail_for(harm_tail / tests, rows);
}

bool Check::runs_under(const Policy& policy) const {
  if (asked_by.empty()) return is_asked_for(policy);
  return std::ranges::any_of(asked_by, [&](const Setting& setting) { return policy.is_set(setting.path); });
}

}  // namespace shadowgate

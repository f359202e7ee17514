#include "judge/check.hpp"

#include <algorithm>

namespace shadowgate {

void Plan::report(Finding finding) {
  judge([settled = std::move(finding)](const Estimates&) { return settled; });
}

bool Check::runs_under(const Policy& policy) const {
  if (asked_by.empty()) return is_asked_for(policy);
  return std::ranges::any_of(asked_by, [&](const Setting& setting) { return policy.is_set(setting.path); });
}

}  // namespace shadowgate

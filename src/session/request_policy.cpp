#include "session/request_policy.hpp"

#include "checks/all_checks.hpp"
#include "counts/counts_table.hpp"
#include "counts/refusals.hpp"
#include "judge/check_settings.hpp"
#include "policy/schema.hpp"
#include "session/describe.hpp"
#include "session/read_plan.hpp"

namespace shadowgate {

RequestPolicy::RequestPolicy(Json settings, RequestShape shape)
    : settings_(std::move(settings)), shape_(std::move(shape)) {
  try {
    parse();
  } catch (const Error&) {
    if (shape_.is_counted || shape_.logs != std::vector<std::string>{"log"}) throw;
    validate(settings_, policy_schema());
    fits_only_counts_ = true;
    policy_.data.encoding = settings_.value("data", Json::object()).value("encoding", "utf-8");
  }
}

void RequestPolicy::parse() {
  policy_ = parse_policy(settings_, shape_, policy_schema());
  note_uses(all_checks(), policy_);
  if (policy_.is_counted) refuse_uncountable_settings(policy_);
  refuse_idle_settings(policy_);
}

ReadPlan RequestPolicy::plan(const std::string& key) const {
  ReadPlan plan = fits_only_counts_ ? ReadPlan{.most_rows = 1} : plan_reading(policy_, key);
  plan.marker = kCountsMarker;
  return plan;
}

void RequestPolicy::settle(const Table& table) {
  if (!is_table_of_counts(table)) {
    if (fits_only_counts_) parse();
    return;
  }
  if (shape_.logs != std::vector<std::string>{"log"}) {
    throw Error(ErrorCode::invalid_data, table.locate(),
                "this is a table of counts, which holds both models and the labels. Give it alone, as the one log.");
  }
  shape_ = {.logs = {"production_log", "shadow_log", "labels"}, .may_be_plain = false, .is_counted = true};
  if (counts_a_wide_log(table)) shape_.logs = {"log", "labels"};
  parse();
}

}  // namespace shadowgate

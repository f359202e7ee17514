#include "judge/limited.hpp"

namespace shadowgate::checks::max_latency_p95 {

constexpr const char* kSetting = "criteria.max_latency_p95";

void plan(const Evidence& evidence, Plan& plan) {
  const double timed = evidence.latencies[kShadow].size();
  if (timed == 0) {
    const Table& table = *evidence.pairs.source.models[kShadow].table;
    Location place = table.locate();
    place.setting = kSetting;
    throw Error(ErrorCode::invalid_data, place,
                "max_latency_p95 needs the shadow's latencies, but no row has one. The fields found are: " +
                    list_of(table.names_seen) + ". Name the right one in columns.latency, or remove this criterion.");
  }
  plan.judge([timed, limit = evidence.policy.number(kSetting)](const Estimates& estimates) {
    const Counted latency{estimates.latency(kShadow, 95), {limit}};
    return hold(latency, kCriterionFailed,
                {.title = "P95 latency",
                 .detail = "Over " + format_count(timed, "request") + ", the shadow's 95th percentile latency is " +
                           latency.spell_value()});
  });
}

Check define() {
  return {.name = "max_latency_p95",
          .category = Category::criteria,
          .flags = {kCriterionFailed},
          .asked_by = {{kSetting, "Max P95 latency",
                        "The shadow's 95th percentile latency must be at most this, in the log's unit.", kAmount}},
          .plan = plan};
}

}  // namespace shadowgate::checks::max_latency_p95

#include "session/describe.hpp"

#include "checks/all_checks.hpp"
#include "judge/check_settings.hpp"
#include "policy/schema.hpp"

namespace shadowgate {

const Json& policy_schema() {
  static const Json kSchema = [] {
    Json schema = embedded_policy_schema();
    Json names = Json::array();
    for (const Metric& metric : metrics()) names.push_back(metric.name);
    schema["$defs"]["metric"]["enum"] = names;
    names.push_back("none");
    schema["properties"]["comparison"]["anyOf"][1]["properties"]["metric"]["enum"] = names;
    add_to_schema(all_checks(), schema);
    return schema;
  }();
  return kSchema;
}

Json describe_engine() {
  Json list = Json::array();
  for (const Metric& metric : metrics()) {
    list.push_back({{"name", metric.name}, {"title", metric.title}, {"higher_is_better", metric.higher_is_better}});
  }
  return {{"schema", policy_schema()}, {"metrics", list}};
}

}  // namespace shadowgate

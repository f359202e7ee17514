#include "report/plain.hpp"

namespace shadowgate {
namespace {

[[noreturn]] void fail_plain(const Location& place, const std::string& cause) {
  throw Error(ErrorCode::invalid_data, place,
              cause + R"(. Mend the logs, or add "report": true to get a report that accounts for such rows.)");
}

}  // namespace

void require_clean_data(const Evidence& evidence) {
  const Pairs& pairs = evidence.pairs;
  const Tally& tally = evidence.tally;
  const Policy& policy = evidence.policy;
  const bool lacks_labels = policy.is_set("criteria.min_accuracy_gain") && tally.labelled < tally.paired;
  const bool lacks_latencies =
      policy.is_set("criteria.max_latency_p95") && evidence.latencies[kShadow].size() < tally.paired;
  if (tally.only[0] + tally.only[1] + tally.failed[0] + tally.failed[1] == 0 && !lacks_labels && !lacks_latencies)
    return;

  const PerModel<Log>& logs = pairs.source.models;
  for (Row row = 0; row < pairs.size(); ++row) {
    const auto request = [&] { return pairs.source.describe(row); };
    for (const size_t model : kModels) {
      const State state = pairs.models[model].states[row];
      if (state == State::absent)
        fail_plain(logs[1 - model].locate(row), request() + " is not in the " + kModelKeys.at(model) + " log");
      if (state == State::failed) fail_plain(logs[model].locate(row), request() + " has an error, or no prediction");
    }
    if (lacks_labels && !pairs.is_labelled(row))
      fail_plain(logs[kProduction].locate(row, "actual"), request() + " has no outcome in either log");
    if (lacks_latencies && pairs.models[kShadow].latency[row].is_missing())
      fail_plain(logs[kShadow].locate(row, "latency_ms"), request() + " has no latency");
  }
}

}  // namespace shadowgate

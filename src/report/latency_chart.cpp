#include "report/latency_chart.hpp"

#include <algorithm>

namespace shadowgate {
namespace {

using Bucket = Quantiles::Bucket;

// Neighbouring buckets have neighbouring numbers.
constexpr unsigned kBucketShift = 48;
int64_t number_of(const Bucket& bucket) { return std::bit_cast<int64_t>(bucket.low) >> kBucketShift; }
double start_of(int64_t number) { return std::bit_cast<double>(number << kBucketShift); }

}  // namespace

Json latency_chart(const Evidence& evidence) {
  // Zero has no place on the scale, so it joins the first bar.
  int64_t first = INT64_MAX;
  int64_t last = 0;
  for (const Latencies& latencies : evidence.latencies) {
    for (const Bucket& bucket : latencies.all.buckets()) {
      if (bucket.low > 0) first = std::min(first, number_of(bucket));
      last = std::max(last, number_of(bucket));
    }
  }
  if (first > last) return nullptr;
  constexpr int64_t kMostBars = 40;
  const int64_t width = ((last - first) / kMostBars) + 1;
  const auto bars = static_cast<size_t>(((last - first) / width) + 1);

  Json chart = Json::object();
  Json& edges = chart["edges"] = Json::array();
  for (size_t bar = 0; bar <= bars; ++bar)
    edges.push_back(json_number(start_of(first + (static_cast<int64_t>(bar) * width))));
  for (const size_t model : kModels) {
    const Latencies& latencies = evidence.latencies[model];
    if (latencies.size() == 0) continue;
    std::vector<double> counts(bars);
    for (const Bucket& bucket : latencies.all.buckets())
      counts[static_cast<size_t>(std::max<int64_t>(number_of(bucket) - first, 0) / width)] += bucket.count;
    Json shares = Json::array();
    for (const double count : counts) shares.push_back(json_number(count / latencies.size()));
    chart[kModelKeys.at(model)] = {{"p95", json_number(latencies.percentile(95))}, {"shares", shares}};
  }
  const Policy& policy = evidence.policy;
  const double by_ratio =
      policy.number("comparison.max_latency_ratio") * evidence.latencies[kProduction].percentile(95);
  chart["limit"] = json_number(std::fmin(policy.number("criteria.max_latency_p95"), by_ratio));
  return chart;
}

}  // namespace shadowgate

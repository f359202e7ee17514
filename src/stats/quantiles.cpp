#include "stats/quantiles.hpp"

#include <algorithm>

#include "stats/distributions.hpp"
#include "stats/ordering.hpp"

namespace shadowgate {
namespace {

constexpr unsigned kBucketShift = 48;

double from_ordered_bits(uint64_t bits) {
  return std::bit_cast<double>(bits ^ ((bits >> 63U) == 0 ? UINT64_MAX : uint64_t{1} << 63U));
}

}  // namespace

Quantiles::Quantiles(Column values, Column counts) : values_(std::move(values)), counts_(std::move(counts)) {
  if (!values_) return;
  std::vector<double> tallies(size_t{1} << (64 - kBucketShift));
  const bool has_counts = bool{counts_};
  constexpr size_t kBucketsPerFlag = 256;
  std::array<uint8_t, 256> is_used{};
  bucket_of_row_.resize(values_.size());
  const auto add_row = [has_counts, buckets = tallies.data(), of_row = bucket_of_row_.data(), &is_used](
                           Row row, Cell value, Cell count) {
    const auto bucket = static_cast<uint16_t>(ordered_bits(value.number()) >> kBucketShift);
    of_row[row] = bucket;
    if (!value.is_number()) return;
    buckets[bucket] += has_counts ? count.number() : 1;
    is_used[bucket / kBucketsPerFlag] = 1;
  };
  Column::scan(values_.size(), add_row, values_, counts_);
  for (uint64_t bucket = 0; bucket < tallies.size(); ++bucket) {
    if (is_used[bucket / kBucketsPerFlag] == 0) bucket += kBucketsPerFlag - 1;
    if (tallies[bucket] == 0) continue;
    buckets_.push_back({.low = from_ordered_bits(bucket << kBucketShift),
                        .high = from_ordered_bits((bucket + 1) << kBucketShift),
                        .count = tallies[bucket]});
    size_ += tallies[bucket];
  }
}

Quantiles Quantiles::without_lowest(double count) const {
  Quantiles rest = *this;
  rest.skipped_ = std::clamp(size_ - 1, 0.0, count);
  rest.size_ -= rest.skipped_;
  rest.percentiles_.clear();
  return rest;
}

double Quantiles::at_rank(double rank) const {
  if (rank < 1 || rank > size_) return kUnknown;
  rank += skipped_;
  auto bucket = buckets_.begin();
  for (; rank > bucket->count; ++bucket) rank -= bucket->count;

  const auto wanted = static_cast<uint16_t>(ordered_bits(bucket->low) >> kBucketShift);
  std::vector<Keyed> inside;
  for_each_row(values_.size(), [&, wanted, of_row = bucket_of_row_.data()](Row row) {
    if (of_row[row] == wanted) [[unlikely]] {
      inside.push_back({.key = ordered_bits(values_.number(row)), .index = row});
    }
  });
  auto found = inside.begin();
  if (counts_) {
    sort_keyed(inside);
    for (; rank > counts_.number(found->index); ++found) rank -= counts_.number(found->index);
  } else {
    found += static_cast<std::ptrdiff_t>(rank) - 1;
    std::ranges::nth_element(inside, found, {}, &Keyed::key);
  }
  return values_.number(found->index);
}

double Quantiles::percentile(unsigned percent) const {
  const uint64_t rank = ((static_cast<uint64_t>(size_) * percent) + 99) / 100;
  if (!percentiles_.contains(percent)) percentiles_[percent] = at_rank(static_cast<double>(rank));
  return percentiles_[percent];
}

Interval Quantiles::percentile_interval(unsigned percent, double independent, double tail) const {
  const double share = percent / 100.0;
  const double reach = normal_z(tail) * std::sqrt(share * (1 - share) / std::min(independent, size_));
  if (size_ == 0) return {};
  return {.low = at_rank(std::floor(size_ * (share - reach))), .high = at_rank(std::ceil(size_ * (share + reach)) + 1)};
}

}  // namespace shadowgate

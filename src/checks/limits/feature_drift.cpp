#include <algorithm>
#include <map>

#include "judge/limited.hpp"

namespace shadowgate::checks::feature_drift {

constexpr const char* kSetting = "limits.validation.max_drift";
constexpr double kRarestWord = 0.005;
constexpr double kLeastShare = 1e-4;  // in place of an empty bin's zero
constexpr uint64_t kRareBin = 1;      // the bits of no real value

// Numbers fall in the deciles of the training log. Words are their own bins, but the rare ones share one.
std::function<uint64_t(Cell)> binning_for(const Column& training, const TextPool& vocabulary) {
  const bool has_words = training.any([](Cell cell) { return cell.is_text(); });
  if (!has_words && training.distinct(Column::Among::all_values, kMostUncutNumbers + 1).size() > kMostUncutNumbers) {
    const Quantiles quantiles(training, {});
    std::vector<double> cuts;
    for (unsigned percent = 10; percent < 100; percent += 10) cuts.push_back(quantiles.percentile(percent));
    return [cuts](Cell cell) {
      if (!cell.is_number()) return cell.is_missing() ? cell.bits() : kRareBin;
      return Cell::of_number(static_cast<double>(std::ranges::lower_bound(cuts, cell.number()) - cuts.begin())).bits();
    };
  }
  ankerl::unordered_dense::map<uint64_t, double, QuickHash> counts;
  Column::scan(training.size(), [&](Row, Cell cell) { ++counts[cell.bits()]; }, training);
  const double fewest = kRarestWord * static_cast<double>(training.size());
  return [counts, fewest, &vocabulary](Cell cell) {
    const auto found = counts.find(cell.bits());
    return found != counts.end() && found->second >= fewest ? vocabulary.hash(cell) : kRareBin;
  };
}

// The population stability index.
double drift_of(const Evidence& evidence, const Attribute& feature) {
  const Pairs& pairs = evidence.pairs;
  const auto bin_of = binning_for(feature.in_training, pairs.values.vocabulary());
  std::map<uint64_t, std::array<double, 2>> bins;
  Column::scan(feature.in_training.size(), [&](Row, Cell cell) { ++bins[bin_of(cell)][0]; }, feature.in_training);
  for_each_row(pairs.size(), [&](Row row) {
    if (pairs.is_paired(row)) bins[bin_of(feature.cells[row])][1] += pairs.count_of(row);
  });
  double index = 0;
  for (const auto& [bin, counts] : bins) {
    const double before = std::max(counts[0] / static_cast<double>(feature.in_training.size()), kLeastShare);
    const double after = std::max(counts[1] / evidence.tally.paired, kLeastShare);
    index += (after - before) * std::log(after / before);
  }
  return index;
}

void plan(const Evidence& evidence, Plan& plan) {
  require_features(evidence.pairs, kSetting);
  Json drifts = Json::object();
  Counted greatest{-1, {evidence.policy.number(kSetting)}};
  std::string name;
  for (const Attribute& feature : evidence.pairs.features) {
    const double drift = drift_of(evidence, feature);
    drifts[feature.name] = json_number(drift);
    if (drift <= greatest.value) continue;
    greatest.value = drift;
    name = feature.name;
  }
  plan.report(hold(greatest, kLimitExceeded,
                   {.title = "Greatest drift from training",
                    .detail = "The feature that has moved most since training is " + quote(name) +
                              ", with a stability index of " + greatest.spell_value(),
                    .values = {{"field", name}, {"features", drifts}},
                    .advice = {"Check how " + quote(name) + " is computed, or train on newer data."}}));
}

Check define() {
  return {.name = "feature_drift",
          .category = Category::limits,
          .flags = {kLimitExceeded},
          .asked_by = {{kSetting,
                        "Max drift",
                        "The population stability index of any feature, against training_log.",
                        kAmount,
                        kUnknown,
                        {Use::features, Use::training_log}}},
          .plan = plan};
}

}  // namespace shadowgate::checks::feature_drift

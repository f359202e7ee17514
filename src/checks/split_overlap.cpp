#include "base/text.hpp"
#include "checks/limit.hpp"
#include "pair/id_index.hpp"

namespace shadowgate {
namespace {

// What a row is known by, in the training log and in the pairs.
std::pair<Ids, Ids> identify(const Pairs& pairs) {
  if (pairs.features.empty()) {
    const Ids training = Ids::of(pairs.training);
    const Ids& own = pairs.source.ids[kShadow];
    if (!training || training.parts().size() != own.parts().size()) {
      fail_setting("limits.validation.max_train_overlap",
                   "needs the features, or the same ids in training_log. Name them in columns.features.");
    }
    return {training, own};
  }
  std::vector<Field> training;
  std::vector<Field> own;
  const std::shared_ptr<const TextPool> vocabulary(std::shared_ptr<void>(), &pairs.values.vocabulary());
  const auto texts = std::const_pointer_cast<TextPool>(vocabulary);
  for (const Attribute& feature : pairs.features) {
    training.push_back({.cells = feature.in_training, .texts = texts});
    own.push_back({.cells = feature.cells, .texts = texts});
  }
  return {Ids(training), Ids(own)};
}

}  // namespace

Judge plan_split_overlap(const Evidence& evidence, Jobs& /*jobs*/) {
  const Pairs& pairs = evidence.pairs;
  const auto [training, own] = identify(pairs);
  const RowMap paired = RowMap(pairs.size()).filter([&](Row row) { return pairs.is_paired(row); });
  IdIndex index;
  index.number(training, pairs.training.rows);

  const std::vector<Row> numbers =
      index.look_up(own, pairs.features.empty() ? pairs.source.models[kShadow].rows.pick(paired) : paired);
  double shared = 0;
  for_each_row(numbers.size(), [&](Row i) { shared += numbers[i] != kNoRow ? pairs.count_of(paired[i]) : 0; });

  const double bound = evidence.policy.limits.max_train_overlap.value_or(0);
  const double share = shared / evidence.tally.paired;
  const Finding finding{.title = "Overlap with training",
                        .detail = format_count(shared) + " of " + format_count(evidence.tally.paired, "request") +
                                  " match a training row " + (pairs.features.empty() ? "by id" : "in every feature") +
                                  ": a share of " + format_beside(share, bound),
                        .values = {{"rows", json_number(shared)}}};
  return report_now(
      {judge_ceiling(finding, share, bound, "The shadow may only be remembering them: judge it on other requests.")});
}

}  // namespace shadowgate

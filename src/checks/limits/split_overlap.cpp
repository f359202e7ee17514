#include "judge/limited.hpp"
#include "pair/id_index.hpp"

namespace shadowgate::checks::split_overlap {

constexpr const char* kSetting = "limits.validation.max_train_overlap";

// What a row is known by, in the training log and in the pairs.
std::pair<Ids, Ids> identify(const Pairs& pairs) {
  if (pairs.features.empty()) {
    const Ids training = Ids::of(pairs.training);
    const Ids& own = pairs.source.ids[kShadow];
    if (!training || training.parts().size() != own.parts().size()) {
      fail_setting(kSetting, "needs the features, or the same ids in training_log. Name them in columns.features.");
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

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  const auto [training, own] = identify(pairs);
  const RowMap paired = RowMap(pairs.size()).filter([&](Row row) { return pairs.is_paired(row); });
  IdIndex index;
  index.number(training, pairs.training.rows);

  const std::vector<Row> numbers =
      index.look_up(own, pairs.features.empty() ? pairs.source.models[kShadow].rows.pick(paired) : paired);
  double shared = 0;
  for_each_row(numbers.size(), [&](Row i) { shared += numbers[i] != kNoRow ? pairs.count_of(paired[i]) : 0; });

  const Counted share{shared / evidence.tally.paired, {evidence.policy.number(kSetting)}};
  plan.report(
      hold(share, kLimitExceeded,
           {.title = "Overlap with training",
            .detail = format_count(shared) + " of " + format_count(evidence.tally.paired, "request") +
                      " match a training row " + (pairs.features.empty() ? "by id" : "in every feature") +
                      ": a share of " + share.spell_value(),
            .values = json_numbers({{"rows", shared}}),
            .advice = {"Judge the shadow on requests that it was not trained on: it may only be remembering."}}));
}

Check define() {
  return {.name = "split_overlap",
          .category = Category::limits,
          .flags = {kLimitExceeded},
          .asked_by = {{kSetting,
                        "Max training overlap",
                        "The share of requests that may also be in training_log.",
                        kShare,
                        kUnknown,
                        {Use::features, Use::training_log}}},
          .plan = plan};
}

}  // namespace shadowgate::checks::split_overlap

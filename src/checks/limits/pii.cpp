#include <map>

#include "judge/check.hpp"
#include "judge/personal_data.hpp"

namespace shadowgate::checks::pii {

constexpr const char* kSetting = "limits.compliance.pii";

// How many requests hold each kind. No value leaves this function.
std::map<std::string, double> count_kinds(const Pairs& pairs, const Column& cells) {
  constexpr double kLeastCard = 1e12;
  std::map<std::string, double> kinds;
  const auto count_row = [&](Row row, Cell cell) {
    if (!cell.is_text() && !(cell.number() >= kLeastCard)) return;
    if (const char* kind = find_personal_data(pairs.values.vocabulary().spell(cell)))
      kinds[kind] += pairs.count_of(row);
  };
  Column::scan(cells.size(), count_row, cells);
  return kinds;
}

std::string noun_for(const std::string& kind) {
  return kind == "email" ? "an e-mail address" : "a " + kind + " number";
}

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  require_features(pairs, kSetting);
  Json fields = Json::object();
  std::string found;
  double total = 0;
  for (const Attribute& feature : pairs.features) {
    for (const auto& [kind, count] : count_kinds(pairs, feature.cells)) {
      fields[feature.name][kind] = json_number(count);
      total += count;
      found += (found.empty() ? "" : "; ") + quote(feature.name) + " seems to hold " + noun_for(kind) + " in " +
               format_count(count, "request");
    }
  }
  Finding finding{.title = "Personal data in the features",
                  .measure = Counted{total},
                  .detail = "No e-mail address, phone number or card number was found in " +
                            format_count(static_cast<double>(pairs.features.size()), "feature") + ".",
                  .values = {{"fields", fields}}};
  if (total > 0) {
    finding.flag = kLimitExceeded;
    finding.detail = "The feature " + found + ".";
    finding.advice = {"Remove or mask the personal data in the features."};
  }
  plan.report(finding);
}

Check define() {
  return {.name = "pii",
          .category = Category::limits,
          .flags = {kLimitExceeded},
          .asked_by = {{kSetting,
                        "No personal data",
                        "Blocks e-mail addresses, phone numbers and card numbers in the features.",
                        R"("type": "boolean")",
                        kUnknown,
                        {Use::features}}},
          .plan = plan};
}

}  // namespace shadowgate::checks::pii

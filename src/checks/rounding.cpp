#include "checks/rounding.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace shadowgate {
namespace {

bool has_ranges(const Pairs& pairs) {
  return std::ranges::any_of(pairs.models, [](const Answers& answers) {
    return answers.ranges.has_width() || answers.error_ranges.has_width();
  });
}

std::vector<std::string> list_rounded(const Pairs& pairs) {
  std::vector<std::string> rounded;
  if (has_ranges(pairs))
    rounded.emplace_back(pairs.is_classification() ? "scores" : (pairs.task == Task::graded ? "grades" : "amounts"));
  if (has_ranges(pairs.with_latencies())) rounded.emplace_back("latencies");
  if (has_ranges(pairs.with_costs())) rounded.emplace_back("costs");
  return rounded;
}

std::vector<std::string> list_flips(const std::vector<Findings>& leaning, const Findings& findings) {
  std::vector<std::string> titles;
  for (const Findings& leant : leaning) {
    for (const Finding& other : leant.list) {
      const bool counts_already = std::ranges::any_of(findings.list, [&](const Finding& own) {
        return own.check == other.check && own.subject == other.subject && own.effect != Effect::none;
      });
      if (other.effect != Effect::none && !counts_already && std::ranges::count(titles, other.title) == 0)
        titles.push_back(other.title);
    }
  }
  return titles;
}

}  // namespace

bool is_rounded(const Pairs& pairs) { return pairs.counted && !list_rounded(pairs).empty(); }

void note_rounding(Finding& finding, double bound) {
  if (!(bound > 0)) return;
  finding.values["rounding"] = json_number(bound);
  finding.detail += " Rounding could move this by up to " + format_number(bound, 2) + ".";
}

void judge_rounding(const Evidence& evidence, const std::vector<Findings>& leaning, Findings& findings) {
  const Pairs& pairs = evidence.pairs;
  if (!pairs.counted) return;
  const std::vector<std::string> rounded = list_rounded(pairs);
  const std::vector<std::string> flips = list_flips(leaning, findings);
  const auto rows = static_cast<double>(pairs.counted->table_rows);
  Finding finding{.check = "rounding",
                  .title = "Rounding in the counts",
                  .value = rounded.empty() ? "none" : list_of(rounded),
                  .detail = "The logs were reduced to " + format_count(rows, "row") + " of counts",
                  .values = {{"table_rows", json_number(rows)}, {"rounded", rounded}, {"could_flip", flips}}};
  if (rounded.empty()) {
    finding.detail += ", with nothing rounded.";
  } else {
    finding.detail += ", in which close values were rounded to their mean (" + list_of(rounded) + "). ";
    finding.detail += flips.empty() ? "Even at its worst, that hides no finding."
                                    : "At its worst, that could hide a finding of: " + list_of(flips, 5) + ".";
  }
  if (!flips.empty()) {
    finding.raise("ROUNDING_COULD_FLIP", Effect::review);
    findings.next.emplace_back("Count again with narrower ranges, as in shadowgate sql --fineness 4.");
  }
  findings.add(finding);
}

}  // namespace shadowgate

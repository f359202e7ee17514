#include "judge/check.hpp"

// A request on which the models agree adds nothing to the gain, whatever its label turns out to be.
namespace shadowgate::checks::label_free_bound {

void plan(const Evidence& evidence, Plan& plan) {
  if (!evidence.pairs.is_classification() || !evidence.pairs.has_marks()) return;
  const Tally& tally = evidence.tally;
  const double low = (tally.fixes - tally.breaks - tally.could_win[kProduction]) / tally.paired;
  const double high = (tally.fixes - tally.breaks + tally.could_win[kShadow]) / tally.paired;
  const std::string range = low == high ? format_signed(low) : format_signed(low) + " to " + format_signed(high);
  Finding finding{
      .title = "Accuracy gain over all requests",
      .measure = Noted{range},
      .detail = tally.labelled == tally.paired
                    ? "Every request is labelled, and the accuracy gain over them is " + range + "."
                    : "However the missing labels fall, the accuracy gain over these requests is " + range + ".",
      .values =
          json_numbers({{"low", low}, {"high", high}, {"unlabelled_disagreements", tally.unlabelled_disagreements}})};
  if (tally.unlabelled_disagreements > 0) {
    finding.advice = {.text = finding.detail + " Labelling the " +
                              format_count(std::ceil(tally.unlabelled_disagreements), "request") +
                              " on which the models disagree would settle that.",
                      .rows = "unlabelled-disagreements"};
  }
  plan.report(finding);
}

Check define() { return {.name = "label_free_bound", .category = Category::outlook, .plan = plan}; }

}  // namespace shadowgate::checks::label_free_bound

#include "judge/check.hpp"

// Says so when rows were not taken as independent although the policy names no cluster.
namespace shadowgate::checks::units_of_evidence {

void plan(const Evidence& evidence, Plan& plan) {
  const Pairs& pairs = evidence.pairs;
  if (pairs.request) {
    const auto ids = static_cast<double>(pairs.request.distinct().size());
    plan.report(
        {.subject = "ids",
         .title = "Repeated ids",
         .measure = Noted{format_count(ids, "id") + ", each counted once"},
         .detail = "The logs hold " + format_count(ids, "different id") + ", some in several rows. " +
                   (pairs.source.shares ? "Each id's samples are averaged, and it is one unit of evidence."
                                        : "The rows of an id pair in their order, and are one unit of evidence."),
         .values = json_numbers({{"ids", ids}})});
  }
  if (pairs.clustering == Clustering::by_time) {
    plan.report({.subject = "time",
                 .title = "Correlation over time",
                 .measure = Noted{"resampled in blocks"},
                 .detail = "The difference between the models drifts over time, so neighbouring requests are not "
                           "independent. Blocks of time are resampled in their place."});
  }
}

Check define() {
  return {.name = "units_of_evidence", .category = Category::data, .is_asked_for = always, .plan = plan};
}

}  // namespace shadowgate::checks::units_of_evidence

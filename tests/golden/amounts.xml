<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shadowgate" tests="17" failures="3" errors="0" skipped="2">
  <testsuite name="shadowgate" tests="17" failures="3" errors="0" skipped="2">
    <testcase classname="shadowgate" name="challenger_performance[rmse]"><system-out>The shadow is better: RMSE goes from 21.8 to 14.41 on 1,000 requests. Allowing for chance, it is better by 5.8 to 9. This allows for rare unseen errors of up to 83.7 on a request.</system-out></testcase>
    <testcase classname="shadowgate" name="subgroup_regression[sex=f]"><system-out>The shadow is better for sex=f: RMSE goes from 21.9 to 14.26 on 478 requests. Allowing for chance, it is better by 4.8 to 11.</system-out></testcase>
    <testcase classname="shadowgate" name="subgroup_regression[sex=m]"><system-out>The shadow is better for sex=m: RMSE goes from 21.7 to 14.54 on 522 requests. Allowing for chance, it is better by 4.8 to 10.</system-out></testcase>
    <testcase classname="shadowgate" name="local_harm"><system-out>No segment, class or stretch of time is clearly and much worse off.</system-out></testcase>
    <testcase classname="shadowgate" name="fairness_delta[sex:mean]"><failure type="UNCERTAIN" message="Needs review. Cannot rule out that the shadow widens the gap in mean prediction by sex by more than 0.1: over all groups the gap goes from 0.0226 to 0.0221 of the overall mean, with the shadow&#39;s values running from 97.9 for m to 100.1 for f. Collect more labelled requests for each group of sex.">Needs review. Cannot rule out that the shadow widens the gap in mean prediction by sex by more than 0.1: over all groups the gap goes from 0.0226 to 0.0221 of the overall mean, with the shadow&#39;s values running from 97.9 for m to 100.1 for f. Collect more labelled requests for each group of sex.</failure></testcase>
    <testcase classname="shadowgate" name="mean_shift"><system-out>The mean prediction goes from 99.55 to 98.98 on 1,000 requests.</system-out></testcase>
    <testcase classname="shadowgate" name="operational_delta[latency_p95]"><skipped message="Not compared, because the logs have no latencies."/></testcase>
    <testcase classname="shadowgate" name="operational_delta[cost]"><skipped message="Not compared, because the logs have no costs."/></testcase>
    <testcase classname="shadowgate" name="prediction_dislocation"><failure type="DISLOCATION" message="Needs review. The prediction rises by 25% or more for 16.2% of the weight, which is above the limit of 10%. It falls as far for 8.48%. Find out whose predictions rise, and consider capping or phasing in the rises.">Needs review. The prediction rises by 25% or more for 16.2% of the weight, which is above the limit of 10%. It falls as far for 8.48%. Find out whose predictions rise, and consider capping or phasing in the rises.</failure></testcase>
    <testcase classname="shadowgate" name="comparison_integrity"><system-out>Nothing suggests a mix-up, such as inverted scores, different labels or a copied log.</system-out></testcase>
    <testcase classname="shadowgate" name="missing_fields"><system-out>Neither log lacks scores, decisions, latencies or costs that the other has.</system-out></testcase>
    <testcase classname="shadowgate" name="copied_outputs"><system-out>The models&#39; outputs are equal no more often than their coarseness explains.</system-out></testcase>
    <testcase classname="shadowgate" name="plausible_skill"><system-out>The shadow is better than chance, and not implausibly better than production.</system-out></testcase>
    <testcase classname="shadowgate" name="fairness_limit[sex:mean_gap]"><failure type="UNCERTAIN" message="Needs review. The shadow&#39;s relative gap in mean prediction by sex is 0.02223 (0 to 0.123), which could lie on either side of the ceiling of 0.1. Its mean prediction runs from 97.9 for m to 100.1 for f.">Needs review. The shadow&#39;s relative gap in mean prediction by sex is 0.02223 (0 to 0.123), which could lie on either side of the ceiling of 0.1. Its mean prediction runs from 97.9 for m to 100.1 for f.</failure></testcase>
    <testcase classname="shadowgate" name="fairness_limit[sex:error_parity]"><system-out>The shadow&#39;s relative gap in MAE by sex is 0.02634 (0 to 0.177), clearly below the ceiling of 0.4. Its MAE runs from 11 for f to 11.3 for m.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[shadow]"><system-out>The shadow answered 1,000 of production&#39;s 1,000 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[production]"><system-out>Production has a row for 1,000 of the shadow&#39;s 1,000 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <system-out>Do not promote yet: 3 checks need review.
Collect more labelled requests for each group of sex.
Find out whose predictions rise, and consider capping or phasing in the rises.</system-out>
  </testsuite>
</testsuites>

<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shadowgate" tests="13" failures="1" errors="0" skipped="5">
  <testsuite name="shadowgate" tests="13" failures="1" errors="0" skipped="5">
    <testcase classname="shadowgate" name="challenger_performance[roc_auc]"><failure type="UNCERTAIN" message="Needs review. Cannot rule out that the shadow is worse by more than the margin of 0.00689: ROC AUC goes from 0.6888 to 0.6673 on 600 requests. Allowing for chance, it is anywhere from 0.073 worse to 0.034 better. This holds however often the growing log is checked. More requests are unlikely to bring a pass: if the observed change is the true one, no practical number would.">Needs review. Cannot rule out that the shadow is worse by more than the margin of 0.00689: ROC AUC goes from 0.6888 to 0.6673 on 600 requests. Allowing for chance, it is anywhere from 0.073 worse to 0.034 better. This holds however often the growing log is checked. More requests are unlikely to bring a pass: if the observed change is the true one, no practical number would.</failure></testcase>
    <testcase classname="shadowgate" name="decision_quality[f1]"><system-out>Cannot rule out that the shadow is worse in its decisions by more than the margin of 0.00438: F1 goes from 0.4375 to 0.4255 on 600 requests. Allowing for chance, it is anywhere from 0.16 worse to 0.081 better.</system-out></testcase>
    <testcase classname="shadowgate" name="decision_quality[balanced_accuracy]"><system-out>Cannot rule out that the shadow is worse in its decisions by more than the margin of 0.00629: balanced accuracy goes from 0.6287 to 0.6218 on 600 requests. Allowing for chance, it is anywhere from 0.1 worse to 0.05 better.</system-out></testcase>
    <testcase classname="shadowgate" name="subgroup_regression"><skipped message="No segments are named, so harm to one group could hide in the average. Name them in columns.segments (--segment)."/></testcase>
    <testcase classname="shadowgate" name="fairness_delta"><skipped message="Gaps between groups were not compared, because no protected fields are named. Name them in columns.protected (--protected)."/></testcase>
    <testcase classname="shadowgate" name="decision_churn"><system-out>50 of 600 answers would change. The shadow fixes 25 requests that production got wrong and breaks 25 that it got right: 4.17% of those labelled, which meets the limit of 10%.</system-out></testcase>
    <testcase classname="shadowgate" name="operational_delta[latency_p95]"><skipped message="Not compared, because the shadow has no latencies."/></testcase>
    <testcase classname="shadowgate" name="operational_delta[cost]"><skipped message="Not compared, because the shadow has no costs."/></testcase>
    <testcase classname="shadowgate" name="comparison_integrity"><system-out>Nothing suggests a mix-up, such as inverted scores, different labels or a copied log.</system-out></testcase>
    <testcase classname="shadowgate" name="limits"><skipped message="The shadow was not judged on its own terms, and beating a bad model is no proof of a good one. Add limits to the policy."/></testcase>
    <testcase classname="shadowgate" name="coverage[shadow]"><system-out>The shadow answered 600 of production&#39;s 600 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[production]"><system-out>Production has a row for 600 of the shadow&#39;s 600 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="label_free_bound"><system-out>Every request is labelled, and the accuracy gain over them is 0.</system-out></testcase>
    <system-out>Do not promote yet: 1 check needs review.
More requests are unlikely to bring a pass: if the observed change is the true one, no practical number would.</system-out>
  </testsuite>
</testsuites>

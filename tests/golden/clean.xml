<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shadowgate" tests="22" failures="1" errors="0" skipped="2">
  <testsuite name="shadowgate" tests="22" failures="1" errors="0" skipped="2">
    <testcase classname="shadowgate" name="challenger_performance[roc_auc]"><system-out>The shadow is better: ROC AUC goes from 0.7593 to 0.9296 on 1,500 requests. Allowing for chance, it is better by 0.14 to 0.2.</system-out></testcase>
    <testcase classname="shadowgate" name="decision_quality[f1]"><system-out>The shadow is better in its decisions: F1 goes from 0.544 to 0.7715 on 1,500 requests. Allowing for chance, it is better by 0.18 to 0.29.</system-out></testcase>
    <testcase classname="shadowgate" name="decision_quality[balanced_accuracy]"><system-out>The shadow is better in its decisions: balanced accuracy goes from 0.6759 to 0.8502 on 1,500 requests. Allowing for chance, it is better by 0.14 to 0.22.</system-out></testcase>
    <testcase classname="shadowgate" name="subgroup_regression[region=east]"><system-out>The shadow is better for region=east: ROC AUC goes from 0.7709 to 0.9435 on 518 requests. Allowing for chance, it is better by 0.12 to 0.24.</system-out></testcase>
    <testcase classname="shadowgate" name="subgroup_regression[region=north]"><system-out>The shadow is better for region=north: ROC AUC goes from 0.7489 to 0.9313 on 471 requests. Allowing for chance, it is better by 0.12 to 0.26.</system-out></testcase>
    <testcase classname="shadowgate" name="subgroup_regression[region=south]"><system-out>The shadow is better for region=south: ROC AUC goes from 0.7612 to 0.9132 on 511 requests. Allowing for chance, it is better by 0.089 to 0.23.</system-out></testcase>
    <testcase classname="shadowgate" name="local_harm"><system-out>No segment, class or stretch of time is clearly and much worse off.</system-out></testcase>
    <testcase classname="shadowgate" name="fairness_delta"><skipped message="Gaps between groups were not compared, because no protected fields are named. Name them in columns.protected (--protected)."/></testcase>
    <testcase classname="shadowgate" name="decision_rate"><system-out>Over 1,500 answered requests, the rate of each decision goes from 27.6% to 36.5% for &#34;1&#34;; from 72.4% to 63.5% for &#34;0&#34;.</system-out></testcase>
    <testcase classname="shadowgate" name="probability_quality"><system-out>The log loss of the probabilities goes from 0.53 to 0.3983 on 1,500 requests.</system-out></testcase>
    <testcase classname="shadowgate" name="decision_churn"><failure type="HIGH_CHURN" message="Needs review. 510 of 1,500 answers would change. The shadow fixes 338 requests that production got wrong and breaks 172 that it got right: 11.5% of those labelled, which is above the limit of 10%. Look at the newly wrong answers, and at who loses: shadowgate rows --which breaks.">Needs review. 510 of 1,500 answers would change. The shadow fixes 338 requests that production got wrong and breaks 172 that it got right: 11.5% of those labelled, which is above the limit of 10%. Look at the newly wrong answers, and at who loses: shadowgate rows --which breaks.</failure></testcase>
    <testcase classname="shadowgate" name="operational_delta[latency_p95]"><system-out>The shadow&#39;s 95th percentile latency is 48 against production&#39;s 48.8 (0.9836×), which meets the limit of 1.5×.</system-out></testcase>
    <testcase classname="shadowgate" name="operational_delta[latency_p99]"><system-out>The shadow&#39;s 99th percentile latency is 50.2 against production&#39;s 50.5 (0.9941×), which meets the limit of 1.5×.</system-out></testcase>
    <testcase classname="shadowgate" name="operational_delta[cost]"><system-out>The shadow&#39;s mean cost is 5.11 against production&#39;s 4.957 (1.031×), which meets the limit of 1.5×.</system-out></testcase>
    <testcase classname="shadowgate" name="comparison_integrity"><system-out>Nothing suggests a mix-up, such as inverted scores, different labels or a copied log.</system-out></testcase>
    <testcase classname="shadowgate" name="missing_fields"><system-out>Neither log lacks scores, decisions, latencies or costs that the other has.</system-out></testcase>
    <testcase classname="shadowgate" name="copied_outputs"><system-out>The models&#39; outputs are equal no more often than their coarseness explains.</system-out></testcase>
    <testcase classname="shadowgate" name="plausible_skill"><system-out>The shadow is better than chance, and not implausibly better than production.</system-out></testcase>
    <testcase classname="shadowgate" name="limits"><skipped message="The shadow was not judged on its own terms, and beating a bad model is no proof of a good one. Add limits to the policy."/></testcase>
    <testcase classname="shadowgate" name="coverage[shadow]"><system-out>The shadow answered 1,500 of production&#39;s 1,500 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[production]"><system-out>Production has a row for 1,500 of the shadow&#39;s 1,500 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="label_free_bound"><system-out>Every request is labelled, and the accuracy gain over them is +0.111.</system-out></testcase>
    <system-out>Do not promote yet: 1 check needs review.
Look at the newly wrong answers, and at who loses: shadowgate rows --which breaks.</system-out>
  </testsuite>
</testsuites>

<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shadowgate" tests="14" failures="1" errors="0" skipped="5">
  <testsuite name="shadowgate" tests="14" failures="1" errors="0" skipped="5">
    <testcase classname="shadowgate" name="challenger_performance"><skipped message="The metric is none, so quality was not compared: only the checks that need no labels ran."/></testcase>
    <testcase classname="shadowgate" name="subgroup_regression"><skipped message="No segments are named, so harm to one group could hide in the average. Name them in columns.segments (--segment)."/></testcase>
    <testcase classname="shadowgate" name="fairness_delta"><skipped message="Gaps between groups were not compared, because no protected fields are named. Name them in columns.protected (--protected)."/></testcase>
    <testcase classname="shadowgate" name="decision_rate"><system-out>Over 200 answered requests, the rate of each decision goes from 29.5% to 29.5% for &#34;1&#34;; from 70.5% to 70.5% for &#34;0&#34;.</system-out></testcase>
    <testcase classname="shadowgate" name="decision_churn"><skipped message="0 of 200 answers would change, but without labels it is not known which get better."/></testcase>
    <testcase classname="shadowgate" name="operational_delta[latency_p95]"><system-out>The shadow&#39;s 95th percentile latency is 48.8 against production&#39;s 48.8 (1×), which meets the limit of 1.5×.</system-out></testcase>
    <testcase classname="shadowgate" name="operational_delta[latency_p99]"><system-out>The shadow&#39;s 99th percentile latency is 50.2 against production&#39;s 50.2 (1×), which meets the limit of 1.5×.</system-out></testcase>
    <testcase classname="shadowgate" name="operational_delta[cost]"><system-out>The shadow&#39;s mean cost is 5.09 against production&#39;s 5.09 (1×), which meets the limit of 1.5×.</system-out></testcase>
    <testcase classname="shadowgate" name="comparison_integrity"><failure type="IDENTICAL_LOGS" message="Needs review. Both models&#39; answers are the very same data. Check that the shadow&#39;s log, or its column, is not a copy of production&#39;s.">Needs review. Both models&#39; answers are the very same data. Check that the shadow&#39;s log, or its column, is not a copy of production&#39;s.</failure></testcase>
    <testcase classname="shadowgate" name="missing_fields"><system-out>Neither log lacks scores, decisions, latencies or costs that the other has.</system-out></testcase>
    <testcase classname="shadowgate" name="limits"><skipped message="The shadow was not judged on its own terms, and beating a bad model is no proof of a good one. Add limits to the policy."/></testcase>
    <testcase classname="shadowgate" name="coverage[shadow]"><system-out>The shadow answered 200 of production&#39;s 200 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[production]"><system-out>Production has a row for 200 of the shadow&#39;s 200 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="label_free_bound"><system-out>Every request is labelled, and the accuracy gain over them is 0.</system-out></testcase>
    <system-out>Do not promote yet: 1 check needs review.
Check that the shadow&#39;s log, or its column, is not a copy of production&#39;s.</system-out>
  </testsuite>
</testsuites>

<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shadowgate" tests="11" failures="0" errors="0" skipped="2">
  <testsuite name="shadowgate" tests="11" failures="0" errors="0" skipped="2">
    <testcase classname="shadowgate" name="min_accuracy_gain"><system-out>The shadow got 4 of 4 labelled requests right and production 3: a gain of +0.25, which meets the limit of 0.</system-out></testcase>
    <testcase classname="shadowgate" name="max_latency_p95"><system-out>Over 4 requests, the shadow&#39;s 95th percentile latency is 30, which meets the limit of 50.</system-out></testcase>
    <testcase classname="shadowgate" name="min_agreement_rate"><system-out>The models agree on 3 of 4 requests: a rate of 0.75, which meets the limit of 0.5.</system-out></testcase>
    <testcase classname="shadowgate" name="challenger_performance"><skipped message="The comparison did not run, so nothing says whether a difference is real or noise. Add &#34;comparison&#34;: {} to the policy (--compare)."/></testcase>
    <testcase classname="shadowgate" name="decision_rate"><system-out>Over 4 answered requests, the rate of each decision goes from 50% to 75% for &#34;1&#34;; from 50% to 25% for &#34;0&#34;.</system-out></testcase>
    <testcase classname="shadowgate" name="comparison_integrity"><system-out>Nothing suggests a mix-up, such as inverted scores, different labels or a copied log.</system-out></testcase>
    <testcase classname="shadowgate" name="limits"><skipped message="The shadow was not judged on its own terms, and beating a bad model is no proof of a good one. Add limits to the policy."/></testcase>
    <testcase classname="shadowgate" name="coverage[shadow]"><system-out>The shadow answered 4 of production&#39;s 4 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[production]"><system-out>Production has a row for 4 of the shadow&#39;s 4 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[latency]"><system-out>The latency limit rests on 4 of the shadow&#39;s 4 requests (100%), which meets the limit of 99%.</system-out></testcase>
    <testcase classname="shadowgate" name="coverage[labels]"><system-out>The accuracy gain rests on 4 of the 4 requests (100%), which meets the limit of 50%.</system-out></testcase>
    <system-out>Promote: every check passed.</system-out>
  </testsuite>
</testsuites>

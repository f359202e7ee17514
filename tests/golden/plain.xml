<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="shadowgate" tests="1" failures="0" errors="0" skipped="0">
  <testsuite name="shadowgate" tests="1" failures="0" errors="0" skipped="0">
    <testcase classname="shadowgate" name="criteria"></testcase>
    <system-out>Promote: the criteria are met.</system-out>
  </testsuite>
</testsuites>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<testsuite name="s">
  <testcase name="run" status="run"/>
  <testcase name="passed" status="PASSED"/>
  <testcase name="failed" status="FAILED"/>
  <testcase name="skipped" status="Skipped"/>
  <testcase name="aborted" status="aborted"/>
</testsuite>

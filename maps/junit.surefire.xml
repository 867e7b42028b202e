<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<testsuite xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance" xsi:noNamespaceSchemaLocation="https://maven.apache.org/surefire/maven-surefire-plugin/xsd/surefire-test-report-3.0.xsd" name="org.example.LoadTest" time="3,302.5" tests="2">
  <testcase name="soaks" classname="org.example.LoadTest" time="2,100"/>
  <testcase name="reconnects" classname="org.example.LoadTest" time="1,202.5">
    <flakyFailure message="timed out" type="java.io.IOException"><stackTrace>at LoadTest.java:40</stackTrace></flakyFailure>
    <flakyError message="refused" type="java.io.IOException"/>
  </testcase>
</testsuite>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<testsuites name="all" tests="7">
  <testsuite name="shop" tests="7" time="3.75" timestamp="2026-03-02T09:30:00" hostname="ci-4">
    <properties><property name="seed" value="17"/></properties>
    <testcase classname="shop.Smoke" name="starts" time="0.250"/>
    <testsuite name="cart" tests="4" time="2.5" file="tests/cart.py">
      <testcase classname="shop.Cart" name="adds an item" time="1.2e-3" line="14"/>
      <testcase classname="shop.Cart" name="rounds the total" time="0.5">
        <failure message="expected 19.99, got 20" type="AssertionError">at cart.py:31</failure>
        <failure message="expected 2 lines" type="AssertionError">at cart.py:32</failure>
        <system-out><![CDATA[total <20>]]></system-out>
      </testcase>
      <testsuite name="coupons" tests="2" time="2">
        <testcase classname="shop.Coupons" name="expires" time="2,001">
          <error message="no clock" type="RuntimeError"/>
          <system-err>clock not set</system-err>
        </testcase>
        <testcase classname="shop.Coupons" name="stacks"><skipped message="not decided"/></testcase>
      </testsuite>
    </testsuite>
    <testcase classname="shop.Smoke" name="stops" time="1"/>
    <testcase classname="shop.Smoke" name="DISABLED_restarts" status="notrun" time="0"/>
  </testsuite>
  <testsuite name="broken" tests="0"><error message="cannot import the module"/></testsuite>
</testsuites>

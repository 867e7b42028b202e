<?xml version="1.0" encoding="UTF-8"?>
<xbrl xmlns="http://www.xbrl.org/2003/instance" xmlns:link="http://www.xbrl.org/2003/linkbase"
  xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xmlns:xbrldi="http://xbrl.org/2006/xbrldi" xmlns:iso4217="http://www.xbrl.org/2003/iso4217" xmlns:k="http://example.com/kiln">
  <link:schemaRef xlink:type="simple" xlink:href="kiln.xsd"/>
  <context id="year">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><startDate>2025-01-01</startDate><endDate>2025-12-31</endDate></period>
  </context>
  <context id="twice">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><startDate>2025-01-01</startDate><endDate>2025-12-31</endDate></period>
  </context>
  <context id="twice">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><forever/></period>
  </context>
  <unit id="eur"><measure>iso4217:EUR</measure></unit>
  <k:Revenue contextRef="lost" unitRef="eur" decimals="0">100</k:Revenue>
  <k:Revenue contextRef="year" unitRef="lost" decimals="0">200</k:Revenue>
  <k:Revenue contextRef="twice" unitRef="eur" decimals="0">300</k:Revenue>
  <k:Revenue contextRef="year" unitRef="eur" decimals="0">1,400</k:Revenue>
</xbrl>

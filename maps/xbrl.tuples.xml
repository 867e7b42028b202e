<?xml version="1.0" encoding="UTF-8"?>
<xbrl xmlns="http://www.xbrl.org/2003/instance" xmlns:link="http://www.xbrl.org/2003/linkbase"
  xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xmlns:xbrldi="http://xbrl.org/2006/xbrldi" xmlns:iso4217="http://www.xbrl.org/2003/iso4217" xmlns:k="http://example.com/kiln">
  <link:schemaRef xlink:type="simple" xlink:href="kiln.xsd"/>
  <context id="midnight">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><startDate>2024-03-01T00:00:00</startDate><endDate>2025-03-01T00:00:00</endDate></period>
  </context>
  <context id="always">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><forever/></period>
    <scenario><k:Basis>budget</k:Basis></scenario>
  </context>
  <context id="blank">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><instant>2025-02-28+01:00</instant></period>
    <scenario><xbrldi:typedMember dimension="k:Loan"><k:number xsi:nil="true"/></xbrldi:typedMember></scenario>
  </context>
  <unit id="eur"><measure>iso4217:EUR</measure></unit>
  <unit id="pure"><measure>pure</measure></unit>
  <unit id="area"><measure>k:metre</measure><measure>k:metre</measure></unit>
  <k:Board>
    <k:Seat><k:Role contextRef="midnight">Chair</k:Role><k:Pay contextRef="midnight" unitRef="eur" precision="2">1.2E4</k:Pay></k:Seat>
    <k:Seat><k:Role contextRef="midnight">Treasurer</k:Role><k:Pay contextRef="midnight" unitRef="eur" decimals="0">0</k:Pay></k:Seat>
  </k:Board>
  <k:Stake contextRef="always" unitRef="pure"><numerator>3</numerator><denominator>8</denominator></k:Stake>
  <k:Floor contextRef="blank" unitRef="area" decimals="0">640</k:Floor>
  <k:Ratio contextRef="blank" unitRef="pure" decimals="INF">0.12345678901234567891</k:Ratio>
  <k:Cover contextRef="blank" unitRef="pure" decimals="INF">INF</k:Cover>
  <k:Grains contextRef="blank" unitRef="pure" precision="1">1E25</k:Grains>
</xbrl>

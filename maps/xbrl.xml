<?xml version="1.0" encoding="UTF-8"?>
<xbrl xmlns="http://www.xbrl.org/2003/instance" xmlns:link="http://www.xbrl.org/2003/linkbase"
  xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xmlns:xbrldi="http://xbrl.org/2006/xbrldi" xmlns:iso4217="http://www.xbrl.org/2003/iso4217" xmlns:k="http://example.com/kiln">
  <link:schemaRef xlink:type="simple" xlink:href="kiln.xsd"/>
  <context id="year">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><startDate>2025-01-01</startDate><endDate>2025-12-31</endDate></period>
  </context>
  <unit id="eur"><measure>iso4217:EUR</measure></unit>
  <k:Name contextRef="year" xml:lang="en">Kiln Works</k:Name>
  <k:RegisterNumber contextRef="year">00204</k:RegisterNumber>
  <k:Revenue id="f1" contextRef="year" unitRef="eur" decimals="-3">4820000</k:Revenue>
  <k:Revenue id="f2" contextRef="north" unitRef="eur" decimals="-3">1310000</k:Revenue>
  <k:EarningsPerShare contextRef="year" unitRef="perShare" decimals="2">-0.35</k:EarningsPerShare>
  <k:Loans contextRef="loan" unitRef="eur" decimals="INF">75000.50</k:Loans>
  <k:Goodwill contextRef="close" unitRef="eur" xsi:nil="true"/>
  <context id="north">
    <entity><identifier scheme="http://example.com/register">K-204</identifier>
      <segment><xbrldi:explicitMember dimension="k:Region">k:North</xbrldi:explicitMember></segment>
    </entity>
    <period><startDate>2025-01-01</startDate><endDate>2025-12-31</endDate></period>
  </context>
  <context id="close">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><instant>2025-12-31</instant></period>
  </context>
  <context id="loan">
    <entity><identifier scheme="http://example.com/register">K-204</identifier></entity>
    <period><instant>2025-12-31</instant></period>
    <scenario>
      <xbrldi:explicitMember dimension="k:Term">k:Long</xbrldi:explicitMember>
      <xbrldi:typedMember dimension="k:Loan"><k:number>L-07</k:number></xbrldi:typedMember>
    </scenario>
  </context>
  <unit id="perShare">
    <divide>
      <unitNumerator><measure>iso4217:EUR</measure></unitNumerator>
      <unitDenominator><measure>shares</measure></unitDenominator>
    </divide>
  </unit>
  <link:footnoteLink xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:href="#f1" xlink:label="revenue"/>
    <link:loc xlink:type="locator" xlink:href="#f2" xlink:label="revenue"/>
    <link:footnoteArc xlink:type="arc" xlink:from="revenue" xlink:to="note"/>
    <link:footnote xlink:type="resource" xlink:label="note" xml:lang="en">Net of rebates.</link:footnote>
  </link:footnoteLink>
</xbrl>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<ns1:informationTable xmlns:ns1="http://www.sec.gov/edgar/document/thirteenf/informationtable">
  <ns1:infoTable>
    <ns1:nameOfIssuer>ALDER &amp; BIRCH INC</ns1:nameOfIssuer>
    <ns1:titleOfClass>COM</ns1:titleOfClass>
    <ns1:cusip>001234E10</ns1:cusip>
    <ns1:figi>BBG000000AB1</ns1:figi>
    <ns1:value>1250400</ns1:value>
    <ns1:shrsOrPrnAmt>
      <ns1:sshPrnamt>12000</ns1:sshPrnamt>
      <ns1:sshPrnamtType>SH</ns1:sshPrnamtType>
    </ns1:shrsOrPrnAmt>
    <ns1:investmentDiscretion>DFND</ns1:investmentDiscretion>
    <ns1:otherManager>1,4</ns1:otherManager>
    <ns1:votingAuthority>
      <ns1:Sole>11000</ns1:Sole>
      <ns1:Shared>0</ns1:Shared>
      <ns1:None>1000</ns1:None>
    </ns1:votingAuthority>
  </ns1:infoTable>
  <ns1:infoTable>
    <ns1:nameOfIssuer>CEDAR HLDGS LTD</ns1:nameOfIssuer>
    <ns1:titleOfClass>CL A</ns1:titleOfClass>
    <ns1:cusip>G00000101</ns1:cusip>
    <ns1:value>88000</ns1:value>
    <ns1:shrsOrPrnAmt>
      <ns1:sshPrnamt>2000</ns1:sshPrnamt>
      <ns1:sshPrnamtType>SH</ns1:sshPrnamtType>
    </ns1:shrsOrPrnAmt>
    <ns1:putCall>Put</ns1:putCall>
    <ns1:investmentDiscretion>SOLE</ns1:investmentDiscretion>
    <ns1:votingAuthority>
      <ns1:Sole>0</ns1:Sole>
      <ns1:Shared>0</ns1:Shared>
      <ns1:None>0</ns1:None>
    </ns1:votingAuthority>
  </ns1:infoTable>
</ns1:informationTable>

<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE cXML SYSTEM "http://xml.cxml.org/schemas/cXML/1.2.050/cXML.dtd">
<!-- Invented sample. -->
<cXML payloadID="1000@example.com" timestamp="2026-03-02T09:30:00+01:00">
  <Header>
    <From><Credential domain="NetworkID"><Identity>supplier</Identity></Credential><Credential domain="SystemID"><Identity>ERP1</Identity></Credential></From>
    <To><Credential domain="NetworkID"><Identity>buyer</Identity></Credential></To>
    <Sender><Credential domain="NetworkID"><Identity>supplier</Identity><SharedSecret>invented</SharedSecret></Credential><UserAgent>Sample</UserAgent></Sender>
  </Header>
  <Message>
    <Status code="200" text="OK"/>
    <PunchOutOrderMessage>
      <BuyerCookie>55</BuyerCookie>
      <PunchOutOrderMessageHeader operationAllowed="edit"><Total><Money currency="EUR">59.97</Money></Total></PunchOutOrderMessageHeader>
      <ItemIn quantity="3">
        <ItemID><SupplierPartID>00112</SupplierPartID></ItemID>
        <ItemDetail>
          <UnitPrice><Money currency="EUR">19.99</Money></UnitPrice>
          <Description xml:lang="en">Gloves</Description>
          <UnitOfMeasure>PR</UnitOfMeasure>
          <Classification domain="UNSPSC">46181504</Classification>
        </ItemDetail>
      </ItemIn>
    </PunchOutOrderMessage>
  </Message>
</cXML>

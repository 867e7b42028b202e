<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE cXML SYSTEM "http://xml.cxml.org/schemas/cXML/1.2.050/Fulfill.dtd">
<!-- Invented sample. -->
<cXML payloadID="1002@example.com" timestamp="2026-03-02T09:30:00+01:00">
  <Header>
    <From><Credential domain="NetworkID"><Identity>supplier</Identity></Credential><Credential domain="SystemID"><Identity>ERP1</Identity></Credential></From>
    <To><Credential domain="NetworkID"><Identity>buyer</Identity></Credential></To>
    <Sender><Credential domain="NetworkID"><Identity>supplier</Identity><SharedSecret>invented</SharedSecret></Credential><UserAgent>Sample</UserAgent></Sender>
  </Header>
  <Request>
    <ConfirmationRequest>
      <ConfirmationHeader confirmID="C-5" type="detail" noticeDate="2026-03-03T08:00:00+01:00"/>
      <OrderReference orderID="PO-0042"><DocumentReference payloadID="1001@example.com"/></OrderReference>
      <ConfirmationItem lineNumber="1" quantity="2">
        <UnitOfMeasure>EA</UnitOfMeasure>
        <ConfirmationStatus type="accept" quantity="1" deliveryDate="2026-03-10T12:00:00+01:00"><UnitOfMeasure>EA</UnitOfMeasure></ConfirmationStatus>
        <ConfirmationStatus type="backordered" quantity="1"><UnitOfMeasure>EA</UnitOfMeasure></ConfirmationStatus>
      </ConfirmationItem>
    </ConfirmationRequest>
  </Request>
</cXML>

<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE cXML SYSTEM "http://xml.cxml.org/schemas/cXML/1.2.050/Fulfill.dtd">
<!-- Invented sample. -->
<cXML payloadID="1003@example.com" timestamp="2026-03-02T09:30:00+01:00">
  <Header>
    <From><Credential domain="NetworkID"><Identity>supplier</Identity></Credential><Credential domain="SystemID"><Identity>ERP1</Identity></Credential></From>
    <To><Credential domain="NetworkID"><Identity>buyer</Identity></Credential></To>
    <Sender><Credential domain="NetworkID"><Identity>supplier</Identity><SharedSecret>invented</SharedSecret></Credential><UserAgent>Sample</UserAgent></Sender>
  </Header>
  <Request>
    <ShipNoticeRequest>
      <ShipNoticeHeader shipmentID="S-8" operation="new" noticeDate="2026-03-09T16:00:00+01:00"/>
      <ShipNoticePortion>
        <OrderReference orderID="PO-0042"><DocumentReference payloadID="1001@example.com"/></OrderReference>
        <ShipNoticeItem shipNoticeLineNumber="1" lineNumber="2" quantity="400"><UnitOfMeasure>EA</UnitOfMeasure></ShipNoticeItem>
      </ShipNoticePortion>
    </ShipNoticeRequest>
  </Request>
</cXML>

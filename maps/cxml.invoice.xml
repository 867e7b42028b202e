<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE cXML SYSTEM "http://xml.cxml.org/schemas/cXML/1.2.050/InvoiceDetail.dtd">
<!-- Invented sample. -->
<cXML payloadID="1004@example.com" timestamp="2026-03-02T09:30:00+01:00">
  <Header>
    <From><Credential domain="NetworkID"><Identity>supplier</Identity></Credential><Credential domain="SystemID"><Identity>ERP1</Identity></Credential></From>
    <To><Credential domain="NetworkID"><Identity>buyer</Identity></Credential></To>
    <Sender><Credential domain="NetworkID"><Identity>supplier</Identity><SharedSecret>invented</SharedSecret></Credential><UserAgent>Sample</UserAgent></Sender>
  </Header>
  <Request>
    <InvoiceDetailRequest>
      <InvoiceDetailRequestHeader invoiceID="INV-9" purpose="standard" operation="new" invoiceDate="2026-03-12T00:00:00+01:00">
        <InvoiceDetailHeaderIndicator/>
        <InvoiceDetailLineIndicator isTaxInLine="yes"/>
        <InvoicePartner><Contact role="remitTo"><Name xml:lang="en">Example Supplies</Name></Contact></InvoicePartner>
        <InvoicePartner><Contact role="billTo"><Name xml:lang="en">Example Holding</Name></Contact></InvoicePartner>
      </InvoiceDetailRequestHeader>
      <InvoiceDetailOrder>
        <InvoiceDetailOrderInfo><OrderReference orderID="PO-0042"><DocumentReference payloadID="1001@example.com"/></OrderReference></InvoiceDetailOrderInfo>
        <InvoiceDetailItem invoiceLineNumber="1" quantity="400">
          <UnitOfMeasure>EA</UnitOfMeasure>
          <UnitPrice><Money currency="EUR">7.50</Money></UnitPrice>
          <PriceBasisQuantity quantity="100" conversionFactor="1"><UnitOfMeasure>EA</UnitOfMeasure></PriceBasisQuantity>
          <InvoiceDetailItemReference lineNumber="2">
            <ItemID><SupplierPartID>00905</SupplierPartID></ItemID>
            <Description xml:lang="en">Bolt M8</Description>
          </InvoiceDetailItemReference>
          <SubtotalAmount><Money currency="EUR">30.00</Money></SubtotalAmount>
          <Tax><Money currency="EUR">6.30</Money><Description xml:lang="en">VAT</Description></Tax>
        </InvoiceDetailItem>
      </InvoiceDetailOrder>
      <InvoiceDetailOrder>
        <InvoiceDetailOrderInfo><OrderIDInfo orderID="PO-0043"/></InvoiceDetailOrderInfo>
        <InvoiceDetailServiceItem invoiceLineNumber="2" quantity="1.5">
          <InvoiceDetailServiceItemReference lineNumber="1"><Description xml:lang="en">Assembly</Description></InvoiceDetailServiceItemReference>
          <SubtotalAmount><Money currency="EUR">90.00</Money></SubtotalAmount>
          <UnitRate><Money currency="EUR">60.00</Money><UnitOfMeasure>HUR</UnitOfMeasure></UnitRate>
          <Tax><Money currency="EUR">18.90</Money><Description xml:lang="en">VAT</Description></Tax>
        </InvoiceDetailServiceItem>
      </InvoiceDetailOrder>
      <InvoiceDetailSummary>
        <SubtotalAmount><Money currency="EUR">120.00</Money></SubtotalAmount>
        <Tax><Money currency="EUR">25.20</Money><Description xml:lang="en">VAT</Description></Tax>
        <NetAmount><Money currency="EUR">145.20</Money></NetAmount>
        <DueAmount><Money currency="EUR">145.20</Money></DueAmount>
      </InvoiceDetailSummary>
    </InvoiceDetailRequest>
  </Request>
</cXML>

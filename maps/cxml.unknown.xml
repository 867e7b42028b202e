<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Batch>
  <cXML><Request><OrderRequest>
    <OrderRequestHeader orderID="odd-lines" type="new"><Total><Money currency="USD">20.00</Money></Total></OrderRequestHeader>
    <ItemOut quantity="1" lineNumber="1" operation="void"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
    <ItemOut quantity="1" lineNumber="2" isReturn="true"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
  </OrderRequest></Request></cXML>
  <cXML><Request><InvoiceDetailRequest>
    <InvoiceDetailRequestHeader invoiceID="odd-purpose" purpose="refund"/>
    <InvoiceDetailOrder><InvoiceDetailItem invoiceLineNumber="1"><SubtotalAmount><Money currency="USD">10.00</Money></SubtotalAmount></InvoiceDetailItem></InvoiceDetailOrder>
    <InvoiceDetailSummary><NetAmount><Money currency="USD">10.00</Money></NetAmount></InvoiceDetailSummary>
  </InvoiceDetailRequest></Request></cXML>
  <cXML><Request><InvoiceDetailRequest>
    <InvoiceDetailRequestHeader invoiceID="no-minus" purpose="lineLevelCreditMemo"/>
    <InvoiceDetailOrder><InvoiceDetailItem invoiceLineNumber="1"><SubtotalAmount><Money currency="USD">10.00</Money></SubtotalAmount></InvoiceDetailItem></InvoiceDetailOrder>
    <InvoiceDetailSummary><NetAmount><Money currency="USD">10.00</Money></NetAmount></InvoiceDetailSummary>
  </InvoiceDetailRequest></Request></cXML>
</Batch>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Batch>
  <cXML><Request><OrderRequest>
    <OrderRequestHeader orderID="mixed" type="update"><Total><Money currency="USD">20.00</Money></Total></OrderRequestHeader>
    <ItemOut quantity="1" lineNumber="1"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
    <ItemOut quantity="1" lineNumber="2" isReturn="yes"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
    <ItemOut quantity="1" lineNumber="3" operation="delete"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
    <ItemOut quantity="1" lineNumber="4" operation="block"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
  </OrderRequest></Request></cXML>
  <cXML><Request><OrderRequest>
    <OrderRequestHeader orderID="group" type="new"><Total><Money currency="USD">10.00</Money></Total></OrderRequestHeader>
    <ItemOut quantity="1" lineNumber="1" itemType="composite" compositeItemType="itemLevel"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
    <ItemOut quantity="1" lineNumber="2" parentLineNumber="1"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
  </OrderRequest></Request></cXML>
  <cXML><Request><OrderRequest>
    <OrderRequestHeader orderID="cancelled" type="delete"><Total><Money currency="USD">10.00</Money></Total></OrderRequestHeader>
    <ItemOut quantity="1" lineNumber="1"><ItemDetail><UnitPrice><Money currency="USD">10.00</Money></UnitPrice></ItemDetail></ItemOut>
  </OrderRequest></Request></cXML>
  <cXML><Request><InvoiceDetailRequest>
    <InvoiceDetailRequestHeader invoiceID="cancelled" purpose="standard" operation="delete"/>
    <InvoiceDetailOrder><InvoiceDetailItem invoiceLineNumber="1"><SubtotalAmount><Money currency="USD">10.00</Money></SubtotalAmount></InvoiceDetailItem></InvoiceDetailOrder>
    <InvoiceDetailSummary><NetAmount><Money currency="USD">10.00</Money></NetAmount></InvoiceDetailSummary>
  </InvoiceDetailRequest></Request></cXML>
  <cXML><Request><InvoiceDetailRequest>
    <InvoiceDetailRequestHeader invoiceID="credit" purpose="lineLevelCreditMemo"/>
    <InvoiceDetailOrder><InvoiceDetailItem invoiceLineNumber="1"><SubtotalAmount><Money currency="USD">-10.00</Money></SubtotalAmount></InvoiceDetailItem></InvoiceDetailOrder>
    <InvoiceDetailSummary><NetAmount><Money currency="USD">-10.00</Money></NetAmount></InvoiceDetailSummary>
  </InvoiceDetailRequest></Request></cXML>
</Batch>

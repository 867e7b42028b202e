<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Order xmlns="urn:oasis:names:specification:ubl:schema:xsd:Order-2">
  <ID>O-1</ID><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
  <OrderLine><LineItem><ID>1</ID><LineStatusCode>Added</LineStatusCode><LineExtensionAmount>10.00</LineExtensionAmount></LineItem></OrderLine>
  <OrderLine><LineItem><ID>2</ID><LineStatusCode>Cancelled</LineStatusCode><LineExtensionAmount>10.00</LineExtensionAmount></LineItem></OrderLine>
  <OrderLine><LineItem><ID>3</ID><LineStatusCode>Returned</LineStatusCode><LineExtensionAmount>10.00</LineExtensionAmount></LineItem></OrderLine>
</Order>

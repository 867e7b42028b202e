<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Batch>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>nowhere</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>02</InvoiceTypeCode><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>TR-return</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>IADE</InvoiceTypeCode><DocumentCurrencyCode>TRY</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>charges</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>380</InvoiceTypeCode><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
    <AllowanceCharge><ChargeIndicator>True</ChargeIndicator><Amount>5.00</Amount></AllowanceCharge>
    <AllowanceCharge><ChargeIndicator>0</ChargeIndicator><Amount>5.00</Amount></AllowanceCharge>
    <AllowanceCharge><ChargeIndicator>Y</ChargeIndicator><Amount>5.00</Amount></AllowanceCharge>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>cent-off</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>380</InvoiceTypeCode><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.01</LineExtensionAmount><TaxInclusiveAmount>100.01</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
</Batch>

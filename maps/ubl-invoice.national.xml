<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Batch>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>MY-01</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode listVersionID="1.0">01</InvoiceTypeCode><DocumentCurrencyCode>MYR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>MY-02</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode listVersionID="1.0">02</InvoiceTypeCode><DocumentCurrencyCode>MYR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>MY-03</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode listVersionID="1.0">03</InvoiceTypeCode><DocumentCurrencyCode>MYR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>MY-04</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode listVersionID="1.0">04</InvoiceTypeCode><DocumentCurrencyCode>MYR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>MY-11</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode listVersionID="1.0">11</InvoiceTypeCode><DocumentCurrencyCode>MYR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>MY-12</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode listVersionID="1.0">12</InvoiceTypeCode><DocumentCurrencyCode>MYR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>MY-USD</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode listVersionID="1.0">02</InvoiceTypeCode><DocumentCurrencyCode>USD</DocumentCurrencyCode><TaxCurrencyCode>MYR</TaxCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ProfileID>DIAN 2.1</ProfileID><ID>CO-export</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>02</InvoiceTypeCode><DocumentCurrencyCode>USD</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>PE-receipt</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>03</InvoiceTypeCode><DocumentCurrencyCode>PEN</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>TR-sale</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>SATIS</InvoiceTypeCode><DocumentCurrencyCode>TRY</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>pro-forma</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>325</InvoiceTypeCode><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>100.00</LineExtensionAmount><TaxInclusiveAmount>100.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.00</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>rounded-once</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>380</InvoiceTypeCode><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>20.01</LineExtensionAmount><TaxInclusiveAmount>20.01</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>10.0040</LineExtensionAmount></InvoiceLine>
    <InvoiceLine><ID>2</ID><LineExtensionAmount>10.0040</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>rounded-by-line</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>380</InvoiceTypeCode><DocumentCurrencyCode>EUR</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>30.00</LineExtensionAmount><TaxInclusiveAmount>30.00</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>10.0040</LineExtensionAmount></InvoiceLine>
    <InvoiceLine><ID>2</ID><LineExtensionAmount>10.0040</LineExtensionAmount></InvoiceLine>
    <InvoiceLine><ID>3</ID><LineExtensionAmount>10.0040</LineExtensionAmount></InvoiceLine>
  </Invoice>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2">
    <ID>yen</ID><IssueDate>2026-03-02</IssueDate>
    <InvoiceTypeCode>380</InvoiceTypeCode><DocumentCurrencyCode>JPY</DocumentCurrencyCode>
    <LegalMonetaryTotal><LineExtensionAmount>101</LineExtensionAmount><TaxInclusiveAmount>101</TaxInclusiveAmount></LegalMonetaryTotal>
    <InvoiceLine><ID>1</ID><LineExtensionAmount>100.60</LineExtensionAmount></InvoiceLine>
  </Invoice>
</Batch>

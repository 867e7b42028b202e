<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<StandardBusinessDocument xmlns="http://www.unece.org/cefact/namespaces/StandardBusinessDocumentHeader">
  <StandardBusinessDocumentHeader>
    <HeaderVersion>1.0</HeaderVersion>
    <DocumentIdentification><Standard>urn:oasis:names:specification:ubl:schema:xsd:Invoice-2</Standard><Type>Invoice</Type></DocumentIdentification>
  </StandardBusinessDocumentHeader>
  <Invoice xmlns="urn:oasis:names:specification:ubl:schema:xsd:Invoice-2" xmlns:cac="urn:oasis:names:specification:ubl:schema:xsd:CommonAggregateComponents-2" xmlns:cbc="urn:oasis:names:specification:ubl:schema:xsd:CommonBasicComponents-2">
    <cbc:ID>A-77</cbc:ID>
    <cbc:IssueDate>2026-10-05+02:00</cbc:IssueDate>
    <cbc:InvoiceTypeCode>380</cbc:InvoiceTypeCode>
    <cbc:DocumentCurrencyCode>EUR</cbc:DocumentCurrencyCode>
    <cac:AccountingSupplierParty><cac:Party><cac:Person><cbc:FirstName>Maëlle</cbc:FirstName><cbc:FamilyName>Héron</cbc:FamilyName></cac:Person></cac:Party></cac:AccountingSupplierParty>
    <cac:AccountingCustomerParty><cac:Party><cac:PartyName><cbc:Name>Vélos du Quai</cbc:Name></cac:PartyName></cac:Party></cac:AccountingCustomerParty>
    <cac:TaxTotal><cbc:TaxAmount currencyID="EUR">17.00</cbc:TaxAmount></cac:TaxTotal>
    <cac:LegalMonetaryTotal>
      <cbc:LineExtensionAmount currencyID="EUR">85.00</cbc:LineExtensionAmount>
      <cbc:TaxExclusiveAmount currencyID="EUR">85.00</cbc:TaxExclusiveAmount>
      <cbc:PayableAmount currencyID="EUR">102.00</cbc:PayableAmount>
    </cac:LegalMonetaryTotal>
    <cac:InvoiceLine>
      <cbc:ID>1</cbc:ID>
      <cbc:LineExtensionAmount currencyID="EUR">73.00</cbc:LineExtensionAmount>
      <cac:BillingReference><cac:InvoiceDocumentReference><cbc:ID>A-77</cbc:ID><cbc:DocumentStatusCode>GROUP</cbc:DocumentStatusCode></cac:InvoiceDocumentReference></cac:BillingReference>
      <cac:Item><cbc:Name>Wheel repair</cbc:Name></cac:Item>
    </cac:InvoiceLine>
    <cac:InvoiceLine>
      <cbc:ID>2</cbc:ID>
      <cbc:LineExtensionAmount currencyID="EUR">48.00</cbc:LineExtensionAmount>
      <cac:BillingReference><cac:InvoiceDocumentReference><cbc:ID>A-77</cbc:ID><cbc:DocumentStatusCode>DETAIL</cbc:DocumentStatusCode></cac:InvoiceDocumentReference><cac:BillingReferenceLine><cbc:ID>1</cbc:ID></cac:BillingReferenceLine></cac:BillingReference>
      <cac:Item><cbc:Name>Rim</cbc:Name></cac:Item>
    </cac:InvoiceLine>
    <cac:InvoiceLine>
      <cbc:ID>3</cbc:ID>
      <cbc:LineExtensionAmount currencyID="EUR">25.00</cbc:LineExtensionAmount>
      <cac:BillingReference><cac:InvoiceDocumentReference><cbc:ID>A-77</cbc:ID><cbc:DocumentStatusCode>DETAIL</cbc:DocumentStatusCode></cac:InvoiceDocumentReference><cac:BillingReferenceLine><cbc:ID>1</cbc:ID></cac:BillingReferenceLine></cac:BillingReference>
      <cac:Item><cbc:Name>Labour</cbc:Name></cac:Item>
    </cac:InvoiceLine>
    <cac:InvoiceLine>
      <cbc:ID>4</cbc:ID>
      <cbc:LineExtensionAmount currencyID="EUR">6.00</cbc:LineExtensionAmount>
      <cac:BillingReference><cac:InvoiceDocumentReference><cbc:ID>A-77</cbc:ID><cbc:DocumentStatusCode>INFORMATION</cbc:DocumentStatusCode></cac:InvoiceDocumentReference><cac:BillingReferenceLine><cbc:ID>2</cbc:ID></cac:BillingReferenceLine></cac:BillingReference>
      <cac:Item><cbc:Name>Spokes, included with the rim</cbc:Name></cac:Item>
    </cac:InvoiceLine>
    <cac:InvoiceLine>
      <cbc:ID>5</cbc:ID>
      <cbc:LineExtensionAmount currencyID="EUR">12.00</cbc:LineExtensionAmount>
      <cac:Item><cbc:Name>Bell</cbc:Name></cac:Item>
    </cac:InvoiceLine>
  </Invoice>
</StandardBusinessDocument>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<envelope xmlns="urn:example:envelope">
  <Invoice>
    <CreditNote xmlns="urn:oasis:names:specification:ubl:schema:xsd:CreditNote-2" xmlns:cac="urn:oasis:names:specification:ubl:schema:xsd:CommonAggregateComponents-2" xmlns:cbc="urn:oasis:names:specification:ubl:schema:xsd:CommonBasicComponents-2">
      <cbc:ID>C-3</cbc:ID>
      <cbc:IssueDate>2026-02-09+01:00</cbc:IssueDate>
      <cbc:CreditNoteTypeCode>381</cbc:CreditNoteTypeCode>
      <cbc:DocumentCurrencyCode>EUR</cbc:DocumentCurrencyCode>
      <cac:BillingReference><cac:InvoiceDocumentReference><cbc:ID>0077</cbc:ID></cac:InvoiceDocumentReference></cac:BillingReference>
      <cac:BillingReference><cac:InvoiceDocumentReference><cbc:ID>0071</cbc:ID></cac:InvoiceDocumentReference></cac:BillingReference>
      <cac:AccountingSupplierParty>
        <cac:Party>
          <cac:PartyName><cbc:Name>Spokes</cbc:Name></cac:PartyName>
          <cac:PartyTaxScheme><cbc:CompanyID>12/345/678</cbc:CompanyID><cac:TaxScheme><cbc:ID>FC</cbc:ID></cac:TaxScheme></cac:PartyTaxScheme>
          <cac:PartyTaxScheme><cbc:CompanyID>DE000000001</cbc:CompanyID><cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme></cac:PartyTaxScheme>
          <cac:PartyLegalEntity><cbc:RegistrationName>Spoke Works GmbH</cbc:RegistrationName></cac:PartyLegalEntity>
        </cac:Party>
      </cac:AccountingSupplierParty>
      <cac:AccountingCustomerParty>
        <cac:Party><cac:PartyName><cbc:Name>Heron Bikes</cbc:Name></cac:PartyName></cac:Party>
      </cac:AccountingCustomerParty>
      <cac:PaymentMeans><cbc:PaymentMeansCode>58</cbc:PaymentMeansCode><cbc:PaymentDueDate>2026-02-23</cbc:PaymentDueDate></cac:PaymentMeans>
      <!-- The same tax twice, with and without its breakdown. -->
      <cac:TaxTotal><cbc:TaxAmount currencyID="EUR">9.60</cbc:TaxAmount></cac:TaxTotal>
      <cac:TaxTotal>
        <cbc:TaxAmount currencyID="EUR">9.60</cbc:TaxAmount>
        <cac:TaxSubtotal>
          <cbc:TaxableAmount currencyID="EUR">40.00</cbc:TaxableAmount>
          <cbc:TaxAmount currencyID="EUR">7.60</cbc:TaxAmount>
          <cac:TaxCategory><cbc:ID>S</cbc:ID><cbc:Percent>19</cbc:Percent><cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme></cac:TaxCategory>
        </cac:TaxSubtotal>
        <cac:TaxSubtotal>
          <cbc:TaxableAmount currencyID="EUR">40.00</cbc:TaxableAmount>
          <cbc:TaxAmount currencyID="EUR">2.00</cbc:TaxAmount>
          <cac:TaxCategory><cbc:ID>S</cbc:ID><cbc:Percent>5</cbc:Percent><cac:TaxScheme><cbc:ID>ENV</cbc:ID></cac:TaxScheme></cac:TaxCategory>
        </cac:TaxSubtotal>
      </cac:TaxTotal>
      <cac:LegalMonetaryTotal>
        <cbc:LineExtensionAmount currencyID="EUR">40.00</cbc:LineExtensionAmount>
        <cbc:PayableAmount currencyID="EUR">49.60</cbc:PayableAmount>
      </cac:LegalMonetaryTotal>
      <cac:CreditNoteLine>
        <cbc:ID>1</cbc:ID>
        <cbc:CreditedQuantity unitCode="C62">100</cbc:CreditedQuantity>
        <cbc:LineExtensionAmount currencyID="EUR">40.00</cbc:LineExtensionAmount>
        <cac:Item>
          <cbc:Name>Spoke</cbc:Name>
          <cac:ClassifiedTaxCategory>
            <cbc:ID>S</cbc:ID>
            <cbc:Percent>19</cbc:Percent>
            <cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme>
          </cac:ClassifiedTaxCategory>
          <cac:ClassifiedTaxCategory>
            <cbc:ID>S</cbc:ID>
            <cbc:Percent>5</cbc:Percent>
            <cac:TaxScheme><cbc:ID>ENV</cbc:ID></cac:TaxScheme>
          </cac:ClassifiedTaxCategory>
        </cac:Item>
        <cac:Price><cbc:PriceAmount currencyID="EUR">0.40</cbc:PriceAmount></cac:Price>
      </cac:CreditNoteLine>
    </CreditNote>
  </Invoice>
</envelope>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Order xmlns="urn:oasis:names:specification:ubl:schema:xsd:Order-2" xmlns:cac="urn:oasis:names:specification:ubl:schema:xsd:CommonAggregateComponents-2" xmlns:cbc="urn:oasis:names:specification:ubl:schema:xsd:CommonBasicComponents-2">
  <cbc:UBLVersionID>2.4</cbc:UBLVersionID>
  <cbc:ID>PO-31</cbc:ID>
  <cbc:IssueDate>2026-06-09</cbc:IssueDate>
  <cbc:DocumentCurrencyCode>EUR</cbc:DocumentCurrencyCode>
  <cbc:TaxCurrencyCode>SEK</cbc:TaxCurrencyCode>
  <cac:BuyerCustomerParty><cac:Party><cac:Person><cbc:FirstName>Tove</cbc:FirstName><cbc:FamilyName>Häger</cbc:FamilyName></cac:Person></cac:Party></cac:BuyerCustomerParty>
  <cac:SellerSupplierParty><cac:Party><cac:PartyTaxScheme><cbc:RegistrationName>Ekerverket AB</cbc:RegistrationName><cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme></cac:PartyTaxScheme></cac:Party></cac:SellerSupplierParty>
  <cac:TaxTotal><cbc:TaxAmount currencyID="SEK">110.00</cbc:TaxAmount></cac:TaxTotal>
  <cac:OrderLine>
    <cac:LineItem>
      <cbc:ID>1</cbc:ID>
      <cbc:Quantity unitCode="C62">80</cbc:Quantity>
      <cbc:LineExtensionAmount currencyID="EUR">40.00</cbc:LineExtensionAmount>
      <cac:Item><cbc:Name>Spoke</cbc:Name></cac:Item>
    </cac:LineItem>
  </cac:OrderLine>
</Order>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<Order xmlns="urn:oasis:names:specification:ubl:schema:xsd:Order-2" xmlns:cac="urn:oasis:names:specification:ubl:schema:xsd:CommonAggregateComponents-2" xmlns:cbc="urn:oasis:names:specification:ubl:schema:xsd:CommonBasicComponents-2">
  <cbc:ID>PO-5</cbc:ID>
  <cbc:IssueDate>2026-01-20</cbc:IssueDate>
  <cbc:Note>Side door.</cbc:Note>
  <cbc:Note>Ring twice.</cbc:Note>
  <cbc:DocumentCurrencyCode>EUR</cbc:DocumentCurrencyCode>
  <cbc:CustomerReference>Workshop</cbc:CustomerReference>
  <cbc:LineCountNumeric>3</cbc:LineCountNumeric>
  <cac:BuyerCustomerParty><cac:Party><cac:PartyName><cbc:Name>Heron Bikes</cbc:Name></cac:PartyName></cac:Party></cac:BuyerCustomerParty>
  <cac:SellerSupplierParty>
    <cac:Party>
      <cac:PartyName><cbc:Name>Spokes</cbc:Name></cac:PartyName>
      <cac:PartyTaxScheme><cbc:CompanyID>12/345/678</cbc:CompanyID><cac:TaxScheme><cbc:ID>FC</cbc:ID></cac:TaxScheme></cac:PartyTaxScheme>
      <cac:PartyTaxScheme><cbc:CompanyID>DE000000001</cbc:CompanyID><cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme></cac:PartyTaxScheme>
      <cac:PartyLegalEntity><cbc:RegistrationName>Spoke Works GmbH</cbc:RegistrationName></cac:PartyLegalEntity>
    </cac:Party>
  </cac:SellerSupplierParty>
  <cac:Delivery>
    <cac:RequestedDeliveryPeriod><cbc:StartDate>2026-01-26</cbc:StartDate><cbc:EndDate>2026-01-30</cbc:EndDate></cac:RequestedDeliveryPeriod>
  </cac:Delivery>
  <cac:AllowanceCharge><cbc:ChargeIndicator>true</cbc:ChargeIndicator><cbc:Amount currencyID="EUR">20.00</cbc:Amount></cac:AllowanceCharge>
  <cac:TaxTotal><cbc:TaxAmount currencyID="EUR">44.60</cbc:TaxAmount></cac:TaxTotal>
  <cac:AnticipatedMonetaryTotal>
    <cbc:LineExtensionAmount currencyID="EUR">240.00</cbc:LineExtensionAmount>
    <cbc:ChargeTotalAmount currencyID="EUR">20.00</cbc:ChargeTotalAmount>
    <cbc:PayableAmount currencyID="EUR">304.60</cbc:PayableAmount>
  </cac:AnticipatedMonetaryTotal>
  <cac:OrderLine>
    <cbc:Note>Silver</cbc:Note>
    <cac:LineItem>
      <cbc:ID>1</cbc:ID>
      <cbc:Quantity unitCode="C62">500</cbc:Quantity>
      <cbc:LineExtensionAmount currencyID="EUR">200.00</cbc:LineExtensionAmount>
      <cac:Price><cbc:PriceAmount currencyID="EUR">40.00</cbc:PriceAmount><cbc:BaseQuantity>100</cbc:BaseQuantity></cac:Price>
      <cac:Item>
        <cbc:Description>Steel,</cbc:Description>
        <cbc:Description>260 mm</cbc:Description>
        <cbc:Name>Spoke</cbc:Name>
        <cac:BuyersItemIdentification><cbc:ID>S-1</cbc:ID></cac:BuyersItemIdentification>
        <cac:SellersItemIdentification><cbc:ID>00260</cbc:ID></cac:SellersItemIdentification>
        <cac:StandardItemIdentification><cbc:ID>00000000000017</cbc:ID></cac:StandardItemIdentification>
        <cac:ClassifiedTaxCategory>
          <cbc:ID>S</cbc:ID>
          <cbc:Percent>19</cbc:Percent>
          <cac:TaxScheme><cbc:ID>VAT</cbc:ID></cac:TaxScheme>
        </cac:ClassifiedTaxCategory>
      </cac:Item>
    </cac:LineItem>
    <cac:BuyerProposedSubstituteLineItem>
      <cbc:ID>1a</cbc:ID>
      <cbc:LineExtensionAmount currencyID="EUR">220.00</cbc:LineExtensionAmount>
      <cac:Item><cbc:Name>Black spoke</cbc:Name></cac:Item>
    </cac:BuyerProposedSubstituteLineItem>
  </cac:OrderLine>
  <cac:OrderLine>
    <cac:LineItem>
      <cbc:ID>2</cbc:ID>
      <cbc:Quantity unitCode="C62">2</cbc:Quantity>
      <cbc:LineExtensionAmount currencyID="EUR">40.00</cbc:LineExtensionAmount>
      <cac:Delivery><cac:RequestedDeliveryPeriod><cbc:EndDate>2026-02-06</cbc:EndDate></cac:RequestedDeliveryPeriod></cac:Delivery>
      <cac:Delivery><cac:RequestedDeliveryPeriod><cbc:EndDate>2026-02-13</cbc:EndDate></cac:RequestedDeliveryPeriod></cac:Delivery>
      <cac:Price><cbc:PriceAmount currencyID="EUR">20.00</cbc:PriceAmount></cac:Price>
      <cac:Item><cbc:Name>Handbook</cbc:Name></cac:Item>
    </cac:LineItem>
  </cac:OrderLine>
  <cac:OrderLine><cac:LineItem><cbc:ID>3</cbc:ID><cac:Item><cbc:Name>Catalogue</cbc:Name></cac:Item></cac:LineItem></cac:OrderLine>
</Order>

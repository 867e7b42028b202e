<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE cXML SYSTEM "http://xml.cxml.org/schemas/cXML/1.2.050/cXML.dtd">
<!-- Invented sample. -->
<cXML payloadID="1001@example.com" timestamp="2026-03-02T09:30:00+01:00">
  <Header>
    <From><Credential domain="NetworkID"><Identity>buyer</Identity></Credential><Credential domain="SystemID"><Identity>ERP1</Identity></Credential></From>
    <To><Credential domain="NetworkID"><Identity>supplier</Identity></Credential></To>
    <Sender><Credential domain="NetworkID"><Identity>buyer</Identity><SharedSecret>invented</SharedSecret></Credential><UserAgent>Sample</UserAgent></Sender>
  </Header>
  <Request deploymentMode="production">
    <OrderRequest>
      <OrderRequestHeader orderID="PO-0042" orderDate="2026-03-02T09:29:00+01:00" type="new">
        <Total><Money currency="EUR">2,530.00</Money></Total>
        <ShipTo>
          <Address addressID="7">
            <Name xml:lang="en">Example Works</Name>
            <PostalAddress>
              <DeliverTo>Goods in</DeliverTo>
              <DeliverTo>Dock 2</DeliverTo>
              <Street>1 Sample Road</Street>
              <City>Utrecht</City>
              <PostalCode>3500 AA</PostalCode>
              <Country isoCountryCode="NL">Netherlands</Country>
            </PostalAddress>
          </Address>
        </ShipTo>
        <BillTo><Address><Name xml:lang="en">Example Holding</Name></Address></BillTo>
        <Shipping><Money currency="EUR">12.50</Money><Description xml:lang="en">Road</Description></Shipping>
        <Comments>Call before delivery.</Comments>
      </OrderRequestHeader>
      <ItemOut quantity="2" lineNumber="1" requestedDeliveryDate="2026-03-10">
        <ItemID>
          <SupplierPartID>00731</SupplierPartID>
          <SupplierPartAuxiliaryID>cart-55</SupplierPartAuxiliaryID>
        </ItemID>
        <ItemDetail>
          <UnitPrice>
            <Money currency="EUR">1,250.00</Money>
          </UnitPrice>
          <Description xml:lang="en"><ShortName>Bench</ShortName>Steel workbench, 2 m</Description>
          <Description xml:lang="nl">Stalen werkbank, 2 m</Description>
          <UnitOfMeasure>EA</UnitOfMeasure>
          <Classification domain="UNSPSC">56111900</Classification>
          <Classification domain="own">furniture</Classification>
          <ManufacturerPartID>WB-2</ManufacturerPartID>
          <ManufacturerName>Example Steel</ManufacturerName>
        </ItemDetail>
        <Distribution>
          <Accounting name="Workshop">
            <AccountingSegment id="4100">
              <Name xml:lang="en">Cost centre</Name>
              <Description xml:lang="en">Maintenance</Description>
            </AccountingSegment>
          </Accounting>
          <Charge>
            <Money currency="EUR">2,500.00</Money>
          </Charge>
        </Distribution>
      </ItemOut>
      <ItemOut quantity="400" lineNumber="2">
        <ItemID>
          <SupplierPartID>00905</SupplierPartID>
          <BuyerPartID>M8-40</BuyerPartID>
        </ItemID>
        <ItemDetail>
          <UnitPrice>
            <Money currency="EUR">7.50</Money>
          </UnitPrice>
          <Description xml:lang="en"><ShortName>Bolt M8</ShortName></Description>
          <UnitOfMeasure>EA</UnitOfMeasure>
          <PriceBasisQuantity quantity="100" conversionFactor="1">
            <UnitOfMeasure>EA</UnitOfMeasure>
          </PriceBasisQuantity>
          <Classification domain="UNSPSC">31161600</Classification>
        </ItemDetail>
        <Comments>Zinc plated.</Comments>
      </ItemOut>
    </OrderRequest>
  </Request>
</cXML>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<Orders>
  <Order id="00417">
    <CustomerName>Harbor Tools, Inc.</CustomerName>
    <OrderDate>2026-03-02</OrderDate>
    <Items>
      <Item sku="HX-10">
        <Description>Hex key set</Description>
        <Quantity>3</Quantity>
        <Price>19.99</Price>
      </Item>
      <Item sku="PW-12">
        <Description>12" pipe wrench</Description>
        <Quantity>1</Quantity>
        <Price>34.50</Price>
      </Item>
    </Items>
  </Order>
  <Order id="00418">
    <OrderDate>2026-03-03</OrderDate>
    <Items>
      <Item sku="NB-06">
        <Description>Nuts &amp; bolts</Description>
        <Quantity>200</Quantity>
        <Price>0.07</Price>
      </Item>
    </Items>
    <CustomerName>Café Zoë</CustomerName>
  </Order>
  <Order id="00419">
    <CustomerName>Linden Bikes</CustomerName>
    <OrderDate>2026-03-03</OrderDate>
    <Items/>
  </Order>
</Orders>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample, with prices as shops write them. -->
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:base="http://base.google.com/ns/1.0">
  <title>Beispiel</title>
  <entry>
    <id>tag:example.com,2026:1</id>
    <base:id>K1</base:id>
    <title>Kanu</title>
    <summary>Für zwei.</summary>
    <link rel="self" href="https://example.com/feed/1"/>
    <link href="https://example.com/kanu"/>
    <base:price>1.299,00 EUR</base:price>
    <base:sale_price>999,9 €</base:sale_price>
  </entry>
  <entry><base:id>K2</base:id><base:price>USD 1,299.00</base:price><base:sale_price>$1,099</base:sale_price></entry>
  <entry><base:id>K3</base:id><base:price>12 499,50 SEK</base:price><base:sale_price>9 999 kr.</base:sale_price></entry>
  <entry><id>K4</id><base:price>25</base:price><base:currency>GBP</base:currency></entry>
  <entry><base:id>K5</base:id><base:price>10 to 20 USD</base:price></entry>
  <entry><base:id>K6</base:id></entry>
</feed>

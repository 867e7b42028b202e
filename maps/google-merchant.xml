<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<rss xmlns:g="http://base.google.com/ns/1.0" version="2.0">
  <channel>
    <title>Example Outdoor</title>
    <link>https://shop.example.com</link>
    <description>Product feed</description>
    <item>
      <g:id>00420-M</g:id>
      <title>Rain jacket</title>
      <g:title>Rain jacket, blue, M</g:title>
      <g:description><![CDATA[A light jacket with taped seams & a hood that rolls into the collar. It packs into its own pocket and weighs less than an apple.]]></g:description>
      <g:link>https://shop.example.com/products/rain-jacket?size=m&amp;color=blue</g:link>
      <g:image_link>https://shop.example.com/images/00420-front.jpg</g:image_link>
      <g:additional_image_link>https://shop.example.com/images/00420-back.jpg</g:additional_image_link>
      <g:additional_image_link>https://shop.example.com/images/00420-hood.jpg</g:additional_image_link>
      <g:condition>new</g:condition>
      <g:availability>in_stock</g:availability>
      <g:price>89.00 USD</g:price>
      <g:sale_price>69.50 USD</g:sale_price>
      <g:sale_price_effective_date>2026-03-01T00:00-0800/2026-03-15T23:59-0800</g:sale_price_effective_date>
      <g:brand>Example</g:brand>
      <g:gtin>0000000004206</g:gtin>
      <g:google_product_category>5598</g:google_product_category>
      <g:product_type>Clothing &gt; Jackets</g:product_type>
      <g:product_type>Sale</g:product_type>
      <g:item_group_id>00420</g:item_group_id>
      <g:color>blue</g:color>
      <g:size>M</g:size>
      <g:gender>unisex</g:gender>
      <g:age_group>adult</g:age_group>
      <g:shipping>
        <g:country>US</g:country>
        <g:service>Standard</g:service>
        <g:price>4.95 USD</g:price>
      </g:shipping>
      <g:shipping>
        <g:country>US</g:country>
        <g:region>AK</g:region>
        <g:service>Air</g:service>
        <g:price>19.00 USD</g:price>
      </g:shipping>
      <g:shipping_weight>0.2 kg</g:shipping_weight>
      <g:custom_label_0>spring</g:custom_label_0>
    </item>
    <item>
      <g:id>77</g:id>
      <title>Canoe paddle</title>
      <description>Carved from one piece of ash and finished with three coats of oil.</description>
      <link>https://shop.example.com/products/canoe-paddle</link>
      <g:image_link>https://shop.example.com/images/77.jpg</g:image_link>
      <g:availability>preorder</g:availability>
      <g:availability_date>2026-04-01T09:00-0800</g:availability_date>
      <g:price>120.00 USD</g:price>
      <g:mpn>PD-77</g:mpn>
      <g:identifier_exists>no</g:identifier_exists>
    </item>
  </channel>
</rss>

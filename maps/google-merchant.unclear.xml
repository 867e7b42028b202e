<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<rss xmlns:g="http://base.google.com/ns/1.0"><channel>
  <item><g:id>1</g:id><g:price>1.299 EUR</g:price><g:sale_price>1.199,00 EUR</g:sale_price></item>
  <item><g:id>2</g:id><g:price>1.299 KWD</g:price><g:sale_price>0.999 KWD</g:sale_price></item>
  <item><g:id>3</g:id><g:price>1299.000 USD</g:price><g:sale_price>10% off</g:sale_price></item>
  <item><g:id>4</g:id><g:price>12.3456 USD</g:price><g:sale_price>Rp 15.000</g:sale_price></item>
</channel></rss>

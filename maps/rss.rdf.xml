<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
  <channel rdf:about="https://example.org/feed">
    <title>Soil Letters</title>
    <items><rdf:Seq><rdf:li rdf:resource="https://example.org/a1"/><rdf:li rdf:resource="https://example.org/a2"/></rdf:Seq></items>
  </channel>
  <item rdf:about="https://example.org/a1">
    <dc:title>WORMS IN CLAY</dc:title>
    <title>Worms in clay</title>
    <link>https://example.org/a1?from=feed</link>
    <dc:date>2026-03-02T09:30+01:00</dc:date>
    <dc:creator>I. Okafor</dc:creator>
    <dc:subject>Biology</dc:subject>
  </item>
  <item rdf:about="https://example.org/a2">
    <title>Peat</title>
    <dc:date>2026-02-11</dc:date>
  </item>
</rdf:RDF>

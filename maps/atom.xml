<?xml version="1.0" encoding="utf-8"?>
<!-- Invented data. -->
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:media="http://search.yahoo.com/mrss/">
  <title>Workshop notes</title>
  <id>tag:example.com,2026:notes</id>
  <updated>2026-03-02T09:30:00Z</updated>
  <author><name>Ines Vale</name></author>
  <author><name>Olu Marsh</name></author>
  <entry>
    <media:title>bench.jpg</media:title>
    <title>A bench from one plank</title>
    <link rel="replies" href="https://example.com/bench#replies"/>
    <link rel="alternate" type="text/html" href="https://example.com/bench"/>
    <link rel="alternate" hreflang="pt" href="https://example.com/pt/bench"/>
    <link rel="enclosure" href="https://example.com/bench.pdf"/>
    <id>tag:example.com,2026:bench</id>
    <published>2026-03-01T18:00:00.250+01:00</published>
    <updated>2026-03-02T09:30:00Z</updated>
    <author><name>Pia Lund</name><email>pia@example.com</email></author>
    <category term="wood"/>
    <category term="seating" label="Seating"/>
    <summary>Four cuts, no screws.</summary>
    <media:content url="https://example.com/bench.jpg"/>
    <media:thumbnail url="https://example.com/bench-small.jpg"/>
    <content type="html">&lt;p&gt;Start with a plank of three metres, and mark the four cuts before making any.&lt;/p&gt;</content>
  </entry>
  <entry>
    <title>Sharpening</title>
    <link href="https://example.com/sharpening"/>
    <id>tag:example.com,2026:sharpening</id>
    <updated>2026-02-20T07:00:00-05:00</updated>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Keep the angle.</p><p>Then <em>strop</em>.</p></div></content>
  </entry>
  <entry>
    <title>Glue, compared</title>
    <id>tag:example.org,2026:glue</id>
    <updated>2026-02-10T12:00:00Z</updated>
    <source><title>Another shed</title><author><name>Ravi Stone</name></author></source>
    <content type="application/pdf" src="https://example.org/glue.pdf"/>
  </entry>
</feed>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample: iTunes elements with Atom's names, and link relations written in full. -->
<feed xmlns="http://www.w3.org/2005/Atom" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd">
  <title>Workshop talk</title>
  <id>urn:example:talk</id>
  <updated>2026-05-11T08:30:00Z</updated>
  <entry>
    <itunes:author>Ines Varga</itunes:author>
    <itunes:summary>Episode 1</itunes:summary>
    <title>Truing a wheel</title>
    <id>urn:example:talk:1</id>
    <updated>2026-05-11T08:30:00Z</updated>
    <author><name>Ines Varga</name></author>
    <summary>Spokes, tension and patience.</summary>
    <link rel="http://www.iana.org/assignments/relation/alternate" href="https://example.org/1"/>
    <link rel="http://www.iana.org/assignments/relation/enclosure" href="https://example.org/1.mp3"/>
  </entry>
</feed>

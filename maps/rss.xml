<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<rss version="2.0" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd" xmlns:media="http://search.yahoo.com/mrss/" xmlns:slash="http://purl.org/rss/1.0/modules/slash/">
  <channel>
    <itunes:title>Allotment</itunes:title>
    <title>The Allotment Hour</title>
    <link>https://example.com/</link>
    <description>Talk about vegetables</description>
    <item>
      <itunes:title>Leeks</itunes:title>
      <title>12: Leeks &amp; frost</title>
      <atom:link rel="payment" href="https://example.com/tip"/>
      <link>https://example.com/12</link>
      <guid isPermaLink="false">0012</guid>
      <pubDate>Mon, 02 Mar 2026 06:00:00 +0100</pubDate>
      <dc:creator>Mirte Bos</dc:creator>
      <dc:creator>Tomas Rey</dc:creator>
      <itunes:author>Mirte Bos</itunes:author>
      <category>Winter</category>
      <category domain="crops">Leeks</category>
      <media:category>audio/garden</media:category>
      <description><![CDATA[<p>Which leeks stand the cold, and "why".</p>]]></description>
      <content:encoded><![CDATA[<p>We dug up four kinds after a week of frost.</p>
<p>Two of them were <em>fine</em>.</p>]]></content:encoded>
      <slash:comments>4</slash:comments>
      <comments>https://example.com/12#comments</comments>
      <enclosure url="https://example.com/12.mp3" length="2210000" type="audio/mpeg"/>
      <enclosure url="https://example.com/12.ogg" length="" type="audio/ogg"/>
      <itunes:duration>41:07</itunes:duration>
      <itunes:image href="https://example.com/12.jpg"/>
    </item>
    <item>
      <description>No episode this week.</description>
      <guid>https://example.com/break</guid>
      <author>mirte@example.com (Mirte Bos)</author>
      <pubDate>Fri, 23 Feb 26 06:00 EST</pubDate>
    </item>
    <item>
      <title>11: Seed potatoes</title>
      <link>https://example.com/11</link>
      <pubDate>Mon, 16 Feb 2026 06:00:00 GMT</pubDate>
      <media:thumbnail url="https://example.com/11.jpg"/>
    </item>
    <item>
      <title>Oktober</title>
      <pubDate>Do, 2 Okt 2025 06:00:00 MESZ</pubDate>
    </item>
  </channel>
</rss>

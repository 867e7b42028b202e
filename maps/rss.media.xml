<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/">
  <channel>
    <title>Workshop films</title>
    <item>
      <title>Truing a wheel</title>
      <media:content url="https://example.org/wheel.mp4" type="video/mp4"><media:thumbnail url="https://example.org/wheel.jpg"/></media:content>
    </item>
    <item>
      <title>Fitting a chain</title>
      <media:group>
        <media:content url="https://example.org/chain.mp4" type="video/mp4"/>
        <media:thumbnail url="https://example.org/chain.jpg"/>
      </media:group>
    </item>
    <item>
      <title>The new bench</title>
      <media:group>
        <media:content url="https://example.org/bench-large.jpg" medium="image"/>
        <media:content url="https://example.org/bench-small.jpg" medium="image"/>
      </media:group>
    </item>
  </channel>
</rss>

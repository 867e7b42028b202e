<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<rss version="2.0">
  <channel>
    <title>Workshop notes</title>
    <item><title>Truing a wheel</title><pubDate>2026-05-11T08:30:00.250</pubDate></item>
  </channel>
</rss>

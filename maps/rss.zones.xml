<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<rss version="2.0">
  <channel>
    <title>Workshop notes</title>
    <item><title>Summer time</title><pubDate>Mon, 11 May 2026 08:30:00 CEST</pubDate></item>
    <item><title>Half an hour</title><pubDate>Mon, 11 May 2026 08:30:00 ACST</pubDate></item>
    <item><title>Offset after GMT</title><pubDate>Mon, 11 May 2026 08:30:00 GMT+0100</pubDate></item>
    <item><title>Offset after UTC</title><pubDate>Mon, 11 May 2026 08:30:00 UTC-03:00</pubDate></item>
    <item><title>Comment</title><pubDate>Mon, 11 May 2026 08:30:00 +0200 (CEST)</pubDate></item>
    <item><title>No comma</title><pubDate>Mon 11 May 2026 08:30:00 +0200</pubDate></item>
    <item><title>JavaScript</title><pubDate>Mon May 11 2026 08:30:00 GMT+0200 (Central European Summer Time)</pubDate></item>
    <item><title>India, Ireland or Israel</title><pubDate>Mon, 11 May 2026 08:30:00 IST</pubDate></item>
    <item><title>Zone only in a comment</title><pubDate>Mon, 11 May 2026 08:30:00 (CEST)</pubDate></item>
  </channel>
</rss>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<feed version="0.3" xmlns="http://purl.org/atom/ns#">
  <title>Workshop notes</title>
  <entry>
    <title>Truing a wheel</title>
    <id>tag:heron.example,2004:7</id>
    <issued>2004-05-11T08:30:00.250</issued>
    <content type="application/xhtml+xml" mode="xml">Turn each nipple <em xmlns="http://www.w3.org/1999/xhtml">a quarter</em> &amp; spin again.</content>
  </entry>
</feed>

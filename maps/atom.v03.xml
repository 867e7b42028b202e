<?xml version="1.0" encoding="utf-8"?>
<!-- Invented data. -->
<a:feed version="0.3" xmlns:a="http://purl.org/atom/ns#">
  <a:title>Old diary</a:title>
  <a:entry>
    <a:title>First post</a:title>
    <a:link rel="alternate" type="text/html" href="https://example.net/1"/>
    <a:id>tag:example.net,2004:1</a:id>
    <a:issued>2004-05-01T10:00:00</a:issued>
    <a:modified>2004-05-01T08:00:00Z</a:modified>
    <a:content type="text/html" mode="escaped">&lt;b&gt;Hello&lt;/b&gt;</a:content>
  </a:entry>
  <a:entry>
    <a:title>Undated</a:title>
    <a:issued>0000-00-00T00:00:00Z</a:issued>
  </a:entry>
</a:feed>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<s:sitemapindex xmlns:s="http://www.sitemaps.org/schemas/sitemap/0.9">
  <s:sitemap><s:loc>https://example.com/pages.xml.gz</s:loc><s:lastmod>2026-03</s:lastmod></s:sitemap>
  <s:sitemap>
    https://example.com/posts.xml
  </s:sitemap>
</s:sitemapindex>

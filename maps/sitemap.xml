<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" xmlns:video="http://www.google.com/schemas/sitemap-video/1.1" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9" xmlns:xhtml="http://www.w3.org/1999/xhtml">
  <url>
    <loc>https://example.com/</loc>
    <lastmod>2026-03-02</lastmod>
    <changefreq>daily</changefreq>
    <priority>1.0</priority>
    <xhtml:link rel="alternate" hreflang="nl" href="https://example.com/nl/"/>
    <xhtml:link rel="alternate" hreflang="x-default" href="https://example.com/"/>
  </url>
  <url>
    <loc>https://example.com/kettles?size=2&amp;colour=red</loc>
    <lastmod>2026-03-01T17:45+01:00</lastmod>
    <priority>0,5</priority>
    <image:image><image:loc>https://example.com/front.jpg</image:loc><image:caption>Red kettle, from the front</image:caption></image:image>
    <image:image><image:loc>https://example.com/side.jpg</image:loc></image:image>
    <video:video>
      <video:thumbnail_loc>https://example.com/boil.jpg</video:thumbnail_loc>
      <video:title>It boils</video:title>
      <video:description>Two litres in three minutes</video:description>
      <video:content_loc>https://example.com/boil.mp4</video:content_loc>
      <video:duration>185</video:duration>
      <video:tag>kitchen</video:tag>
      <video:tag>tea</video:tag>
    </video:video>
  </url>
  <url>
    <loc>https://example.com/news/second-shop</loc>
    <news:news>
      <news:publication><news:name>Kettle News</news:name><news:language>en</news:language></news:publication>
      <news:publication_date>2026-02-27</news:publication_date>
      <news:title>A second shop opens</news:title>
    </news:news>
  </url>
</urlset>

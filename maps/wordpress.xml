<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/" xmlns:excerpt="http://wordpress.org/export/1.2/excerpt/"
  xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel>
  <title>Kiln notes</title>
  <wp:wxr_version>1.2</wp:wxr_version>
  <wp:author>
    <wp:author_id>2</wp:author_id><wp:author_login>editor</wp:author_login>
    <wp:author_email>editor@example.com</wp:author_email><wp:author_display_name>The editor</wp:author_display_name>
  </wp:author>
  <wp:category>
    <wp:term_id>4</wp:term_id><wp:category_nicename>glazes</wp:category_nicename><wp:cat_name>Glazes</wp:cat_name>
    <wp:termmeta><wp:meta_key>colour</wp:meta_key><wp:meta_value>green</wp:meta_value></wp:termmeta>
  </wp:category>
  <wp:tag><wp:term_id>5</wp:term_id><wp:tag_slug>ash</wp:tag_slug><wp:tag_name>Ash</wp:tag_name></wp:tag>
  <wp:term>
    <wp:term_id>6</wp:term_id><wp:term_taxonomy>series</wp:term_taxonomy><wp:term_slug>trials</wp:term_slug><wp:term_name>Trials</wp:term_name>
  </wp:term>
  <item>
    <title>An ash glaze</title>
    <link>https://example.com/ash-glaze/</link>
    <dc:creator>editor</dc:creator>
    <guid isPermaLink="false">https://example.com/?p=11</guid>
    <content:encoded><![CDATA[<p>Sieve it twice.</p>]]></content:encoded>
    <excerpt:encoded><![CDATA[A first trial]]></excerpt:encoded>
    <wp:post_id>11</wp:post_id>
    <wp:post_date>2026-03-02 00:30:00</wp:post_date><wp:post_date_gmt>2026-03-01 23:30:00</wp:post_date_gmt>
    <wp:post_modified_gmt>2026-03-04 08:00:00</wp:post_modified_gmt>
    <wp:comment_status>open</wp:comment_status><wp:post_name>ash-glaze</wp:post_name><wp:status>publish</wp:status>
    <wp:post_parent>0</wp:post_parent><wp:post_type>post</wp:post_type><wp:post_password/><wp:is_sticky>1</wp:is_sticky>
    <category domain="category" nicename="glazes">Glazes</category>
    <category domain="post_tag" nicename="ash">Ash</category>
    <category domain="series" nicename="trials">Trials</category>
    <wp:postmeta><wp:meta_key>_thumbnail_id</wp:meta_key><wp:meta_value>12</wp:meta_value></wp:postmeta>
    <wp:comment>
      <wp:comment_id>7</wp:comment_id><wp:comment_author>A reader</wp:comment_author>
      <wp:comment_date>2026-03-03 10:00:00</wp:comment_date><wp:comment_date_gmt>2026-03-03 09:00:00</wp:comment_date_gmt>
      <wp:comment_content>Which wood?</wp:comment_content><wp:comment_approved>1</wp:comment_approved>
      <wp:comment_type/><wp:comment_parent>0</wp:comment_parent>
      <wp:commentmeta><wp:meta_key>rating</wp:meta_key><wp:meta_value>5</wp:meta_value></wp:commentmeta>
    </wp:comment>
    <wp:comment>
      <wp:comment_id>8</wp:comment_id><wp:comment_content>Cheap tiles</wp:comment_content>
      <wp:comment_approved>spam</wp:comment_approved><wp:comment_parent>7</wp:comment_parent>
    </wp:comment>
  </item>
  <item>
    <title>Bowl</title><wp:post_id>12</wp:post_id><wp:status>inherit</wp:status><wp:post_parent>11</wp:post_parent>
    <wp:post_type>attachment</wp:post_type><wp:attachment_url>https://example.com/bowl.jpg</wp:attachment_url>
  </item>
  <item>
    <title>Prices</title><wp:post_id>13</wp:post_id><wp:status>draft</wp:status><wp:post_type>page</wp:post_type>
    <wp:post_date>2026-03-05 12:00:00</wp:post_date><wp:post_date_gmt>0000-00-00 00:00:00</wp:post_date_gmt>
    <wp:post_password>clay</wp:post_password>
  </item>
</channel>
</rss>

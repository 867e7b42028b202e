<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.0/" xmlns:excerpt="http://wordpress.org/export/1.0/excerpt/"
  xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel>
  <title>Kiln notes</title>
  <wp:wxr_version>1.0</wp:wxr_version>
  <item>
    <title>First firing</title>
    <category>Kilns</category><category domain="category" nicename="kilns">Kilns</category>
    <category domain="tag">Gas</category><category domain="tag" nicename="gas">Gas</category>
    <content:encoded>Nothing cracked.</content:encoded>
    <wp:post_id>1</wp:post_id><wp:status>publish</wp:status><wp:post_type>post</wp:post_type>
  </item>
</channel>
</rss>

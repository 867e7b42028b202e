<!-- Invented sample. -->
<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/" version="0.11" xml:lang="en">
  <siteinfo>
    <sitename>Orchard Wiki</sitename>
    <dbname>orchardwiki</dbname>
    <namespaces>
      <namespace key="0" case="first-letter" />
      <namespace key="6" case="first-letter">File</namespace>
    </namespaces>
  </siteinfo>
  <page>
    <title>Quince</title>
    <ns>0</ns>
    <id>12</id>
    <revision>
      <id>101</id>
      <timestamp>2025-09-01T08:00:00Z</timestamp>
      <contributor>
        <ip>192.0.2.7</ip>
      </contributor>
      <origin>101</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="30" sha1="0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5" xml:space="preserve"> A leading space is wikitext.
</text>
      <sha1>0a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5</sha1>
    </revision>
    <revision>
      <id>107</id>
      <parentid>101</parentid>
      <timestamp>2025-09-02T17:45:10Z</timestamp>
      <contributor>
        <username>Pomologist</username>
        <id>4</id>
      </contributor>
      <minor />
      <comment>/* Uses */ add a source</comment>
      <origin>107</origin>
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text bytes="75" sha1="1a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5" xml:space="preserve">The '''quince''' is a [[pome]].
== Uses ==
Jam, mostly.&lt;ref&gt;Leaflet 3&lt;/ref&gt;</text>
      <sha1>1a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5</sha1>
    </revision>
  </page>
  <page>
    <title>Quinces</title>
    <ns>0</ns>
    <id>13</id>
    <redirect title="Quince" />
    <revision>
      <id>108</id>
      <timestamp>2025-09-03T06:00:00Z</timestamp>
      <contributor deleted="deleted" />
      <comment deleted="deleted" />
      <model>wikitext</model>
      <format>text/x-wiki</format>
      <text deleted="deleted" />
      <sha1 />
    </revision>
  </page>
  <page>
    <title>File:Quince.jpg</title>
    <ns>6</ns>
    <id>14</id>
    <upload>
      <timestamp>2025-09-04T12:00:00Z</timestamp>
      <contributor>
        <username>Pomologist</username>
        <id>4</id>
      </contributor>
      <comment>Ripe fruit</comment>
      <filename>Quince.jpg</filename>
      <src>https://wiki.example.org/images/Quince.jpg</src>
      <size>48211</size>
    </upload>
  </page>
  <logitem>
    <id>9</id>
    <timestamp>2025-09-05T09:30:00Z</timestamp>
    <contributor>
      <username>Warden</username>
      <id>1</id>
    </contributor>
    <comment>Spelling</comment>
    <type>move</type>
    <action>move</action>
    <logtitle>Quinse</logtitle>
    <params xml:space="preserve">Quince</params>
  </logitem>
</mediawiki>

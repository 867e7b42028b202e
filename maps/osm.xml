<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<osm version="0.6" generator="sample">
 <bounds minlat="51.47" minlon="-0.01" maxlat="51.48" maxlon="0.01"/>
 <changeset id="900" created_at="2025-05-01T09:59:00Z" closed_at="2025-05-01T10:05:00Z" open="false" user="mapper_a" uid="11" min_lat="51.4770000" min_lon="-0.0010000" max_lat="51.4780000" max_lon="0.0001000" num_changes="5" comments_count="0">
  <tag k="comment" v="Add a café"/>
 </changeset>
 <node id="1" visible="true" version="2" changeset="900" timestamp="2025-05-01T10:00:00Z" user="mapper_a" uid="11" lat="51.4770000" lon="-0.0010000"/>
 <node id="2" visible="true" version="1" changeset="900" timestamp="2025-05-01T10:00:01Z" user="mapper_a" uid="11" lat="51.4775123" lon="-0.0004567">
  <tag k="amenity" v="cafe"/>
  <tag k="name" v="Café Zero"/>
 </node>
 <node id="-3" action="modify" lat="51.478" lon="1.0E-4"/>
 <way id="10" visible="true" version="1" changeset="900" timestamp="2025-05-01T10:00:02Z" user="mapper_a" uid="11">
  <nd ref="1"/>
  <nd ref="2"/>
  <tag k="highway" v="footway"/>
 </way>
 <relation id="20" visible="true" version="3" changeset="900" timestamp="2025-05-01T10:00:03Z" user="mapper_a" uid="11">
  <member type="way" ref="10" role=""/>
  <member type="node" ref="2" role="stop"/>
  <tag k="type" v="route"/>
 </relation>
</osm>

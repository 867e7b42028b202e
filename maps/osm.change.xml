<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<osmChange version="0.6" generator="sample">
  <create>
    <node id="4" version="1" timestamp="2025-05-02T08:00:00Z" uid="12" user="mapper_b" changeset="901" lat="51.4779" lon="-0.0002">
      <tag k="amenity" v="bench"/>
    </node>
  </create>
  <modify>
    <way id="10" version="2" timestamp="2025-05-02T08:00:01Z" uid="12" user="mapper_b" changeset="901">
      <nd ref="2"/>
      <nd ref="4"/>
    </way>
  </modify>
  <delete>
    <node id="1" version="3" timestamp="2025-05-02T08:00:02Z" uid="12" user="mapper_b" changeset="901"/>
  </delete>
</osmChange>

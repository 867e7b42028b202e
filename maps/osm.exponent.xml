<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<osm version="0.6">
  <changeset id="41" created_at="2015-03-02T10:00:00Z" user="heron" uid="7" min_lat="-2.0e-05" min_lon="-7.5e-05" max_lat="4.0E-5" max_lon="9.0e-05"/>
</osm>

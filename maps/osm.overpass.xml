<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample: an augmented diff. -->
<osm version="0.6" generator="Overpass API">
<meta osm_base="2025-05-02T09:00:00Z"/>
<action type="create">
  <way id="11">
    <center lat="51.4772" lon="-0.0007"/>
    <nd ref="1" lat="51.4770" lon="-0.0010"/>
  </way>
</action>
<action type="modify">
  <old><node id="4" lat="51.4779" lon="-0.0002" version="1"/></old>
  <new><node id="4" lat="51.4780" lon="-0.0002" version="2"/></new>
</action>
</osm>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<osm version="0.6">
  <way id="11" version="2">
    <nd ref="1" lat="51.4770" lon="-2e-05"/>
    <nd ref="2" lat="1.0E-4" lon="0.0010"/>
  </way>
  <relation id="21" version="3">
    <bounds minlat="51.4770" minlon="-0.0010" maxlat="51.4790" maxlon="0.0010"/>
    <member type="relation" ref="22" role="subarea"/>
    <member type="way" ref="12" role="outer">
      <nd lat="51.4770" lon="-0.0010"/>
      <nd/>
      <nd lat="51.4790" lon="0.0010"/>
    </member>
    <member type="node" ref="3" role="label" lat="51.4780" lon="5e-05"/>
    <tag k="type" v="boundary"/>
  </relation>
</osm>

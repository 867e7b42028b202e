<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented data. -->
<gpx version="1.1" creator="Trail Logger" xmlns="http://www.topografix.com/GPX/1/1" xmlns:ns3="http://www.garmin.com/xmlschemas/TrackPointExtension/v2" xmlns:gpxdata="http://www.cluetrust.com/XML/GPXDATA/1/0">
  <metadata><name>Dunes</name><time>2026-03-07T08:00:00Z</time></metadata>
  <wpt lat="52.4301" lon="4.5612">
    <ele>12</ele>
    <name>Café</name>
    <desc>Open at ten, closed on Mondays</desc>
    <link href="https://example.com/cafe"/>
    <link href="https://example.com/menu"><text>Menu</text></link>
    <sym>Restaurant</sym>
  </wpt>
  <rte>
    <name>Way back</name>
    <rtept lat="52.4301" lon="4.5612"><name>Start</name></rtept>
    <rtept lat="52.4188" lon="4.5790"/>
  </rte>
  <trk>
    <name>Morning ride</name>
    <type>cycling</type>
    <trkseg>
      <trkpt lat="52.41880000" lon="4.57900000">
        <ele>3.4</ele>
        <time>2026-03-07T08:00:00.000Z</time>
        <extensions>
          <power>182</power>
          <ns3:TrackPointExtension>
            <ns3:atemp>7.0</ns3:atemp>
            <ns3:hr>118</ns3:hr>
            <ns3:cad>84</ns3:cad>
            <ns3:speed>6.25</ns3:speed>
          </ns3:TrackPointExtension>
        </extensions>
      </trkpt>
      <trkpt lat="52.41886120" lon="4.57894410">
        <ele>3.6</ele>
        <time>2026-03-07T08:00:01.000Z</time>
      </trkpt>
    </trkseg>
    <trkseg>
      <trkpt lat="52.42950000" lon="4.56200000">
        <time>2026-03-07T09:12:30+01:00</time>
        <extensions><gpxdata:hr>131</gpxdata:hr><gpxdata:cadence>90</gpxdata:cadence></extensions>
      </trkpt>
    </trkseg>
  </trk>
  <trk><name>Never started</name></trk>
</gpx>

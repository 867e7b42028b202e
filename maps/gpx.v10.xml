<?xml version="1.0"?>
<!-- Invented data, with numbers and times as careless loggers write them. -->
<g:gpx version="1.0" creator="Pocket GPS" xmlns:g="http://www.topografix.com/GPX/1/0">
  <g:wpt lat="51.4779" lon="-5.0E-4"><g:time>2009-06-01</g:time><g:url>https://example.org/meridian</g:url></g:wpt>
  <g:trk>
    <g:trkseg>
      <g:trkpt lat="51,4780" lon="0,0012"><g:ele>NaN</g:ele><g:time>2009-06-01 10:00:05</g:time><g:speed>1.4</g:speed><g:sat>07</g:sat></g:trkpt>
      <g:trkpt lat="51.4781" lon="0.0013"><g:ele/><g:time>2009-06-01T10:00:06.5+0100</g:time></g:trkpt>
      <g:trkpt lat="51.4782" lon="0.0014"><g:time/></g:trkpt>
    </g:trkseg>
    <g:name>Named last</g:name>
  </g:trk>
</g:gpx>

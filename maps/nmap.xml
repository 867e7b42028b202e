<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE nmaprun>
<!-- Invented data. -->
<nmaprun scanner="nmap" args="nmap -A -v -oX scan.xml 192.0.2.8/30" start="1772443800" version="7.95" xmloutputversion="1.05">
<scaninfo type="syn" protocol="tcp" numservices="1000" services="1-1000"/>
<prescript><script id="broadcast-ping" output="no replies"/></prescript>
<hosthint><status state="up" reason="arp-response" reason_ttl="0"/><address addr="192.0.2.9" addrtype="ipv4"/></hosthint>
<host><status state="down" reason="no-response" reason_ttl="0"/>
<address addr="192.0.2.8" addrtype="ipv4"/>
</host>
<host starttime="1772443801" endtime="1772443842"><status state="up" reason="arp-response" reason_ttl="0"/>
<address addr="192.0.2.9" addrtype="ipv4"/>
<address addr="00:00:5E:00:53:09" addrtype="mac" vendor="Example Devices"/>
<hostnames>
<hostname name="files.example.net" type="user"/>
<hostname name="files.example.net" type="PTR"/>
<hostname name="nas.example.net" type="PTR"/>
</hostnames>
<ports><extraports state="closed" count="990"><extrareasons reason="reset" count="990"/></extraports>
<extraports state="filtered" count="7"/>
<port protocol="tcp" portid="22"><state state="open" reason="syn-ack" reason_ttl="64"/><service name="ssh" product="OpenSSH" version="9.6" extrainfo="protocol 2.0" method="probed" conf="10"><cpe>cpe:/a:openbsd:openssh:9.6</cpe><cpe>cpe:/o:linux:linux_kernel</cpe></service></port>
<port protocol="tcp" portid="443"><state state="open" reason="syn-ack" reason_ttl="64"/><service name="http" product="nginx" tunnel="ssl" method="probed" conf="10"/><script id="http-title" output="Files"><elem key="title">Files</elem></script><script id="http-methods" output="&#xa;  Supported: GET&#xa;  Risky: none"/></port>
<port protocol="tcp" portid="999"><state state="filtered" reason="no-response" reason_ttl="0"/></port>
</ports>
<os><osmatch name="Linux 5.4" accuracy="98" line="1"><osclass vendor="Linux" osfamily="Linux" accuracy="98"/></osmatch><osmatch name="Linux 4.15" accuracy="93" line="2"/></os>
<uptime seconds="86000"/>
<distance value="1"/>
<hostscript><script id="clock-skew" output="2s"/></hostscript>
</host>
<host starttime="1772443801" endtime="1772443850"><status state="up" reason="echo-reply" reason_ttl="63"/>
<address addr="2001:db8::a" addrtype="ipv6"/>
<hostnames/>
<ports><extraports state="filtered" count="1000"/></ports>
</host>
<runstats><finished time="1772443851" elapsed="51.02" exit="success"/><hosts up="2" down="1" total="3"/></runstats>
</nmaprun>

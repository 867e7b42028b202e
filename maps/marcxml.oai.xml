<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">
  <responseDate>2026-03-02T10:00:00Z</responseDate>
  <ListRecords>
    <record>
      <header status="deleted"><identifier>oai:example.org:6</identifier></header>
    </record>
    <record>
      <header><identifier>oai:example.org:7</identifier></header>
      <metadata>
        <mx:record xmlns:mx="info:lc/xmlns/marcxchange-v1">
          <mx:leader>00000nam a2200000 a 4500</mx:leader>
          <mx:controlfield tag="001">7</mx:controlfield>
          <mx:datafield tag="110" ind1="2" ind2=" "><mx:subfield code="a">Example Society.</mx:subfield><mx:subfield code="b">Library.</mx:subfield></mx:datafield>
          <mx:datafield tag="245" ind1="1" ind2="0"><mx:subfield code="a">Annual report.</mx:subfield></mx:datafield>
          <mx:datafield tag="260" ind1=" " ind2=" "><mx:subfield code="a">Oslo ;</mx:subfield><mx:subfield code="a">Bergen,</mx:subfield><mx:subfield code="c">1974.</mx:subfield></mx:datafield>
        </mx:record>
      </metadata>
    </record>
  </ListRecords>
</OAI-PMH>

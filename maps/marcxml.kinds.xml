<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample: an authority record, and archival material with a subject field that holds no term. -->
<collection xmlns="http://www.loc.gov/MARC21/slim">
  <record type="Authority">
    <leader>00000nz  a2200000n  4500</leader>
    <controlfield tag="001">a1</controlfield>
    <controlfield tag="008">260511n| azannaabn          |a aaa     c</controlfield>
    <datafield tag="100" ind1="1" ind2=" "><subfield code="a">Varga, Ines</subfield></datafield>
    <datafield tag="670" ind1=" " ind2=" "><subfield code="a">Her Wheels, 2026</subfield></datafield>
  </record>
  <record type="Bibliographic">
    <leader>00000npc a2200000 i 4500</leader>
    <controlfield tag="001">b1</controlfield>
    <controlfield tag="008">260511i19511968xx                  eng d</controlfield>
    <datafield tag="100" ind1="1" ind2=" "><subfield code="a">Varga, Ines</subfield></datafield>
    <datafield tag="245" ind1="1" ind2="0"><subfield code="k">Letters,</subfield><subfield code="f">1951-1968.</subfield></datafield>
    <datafield tag="689" ind1="0" ind2="0"><subfield code="a">Bicycles</subfield></datafield>
    <datafield tag="689" ind1="0" ind2=" "><subfield code="5">XX-1</subfield></datafield>
  </record>
</collection>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Invented sample. -->
<collection xmlns="http://www.loc.gov/MARC21/slim">
  <record>
    <leader>00714cam a2200205 a 4500</leader>
    <controlfield tag="001">000420</controlfield>
    <controlfield tag="008">190304s2019    enk           000 0 eng d</controlfield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">9780000000002</subfield>
      <subfield code="q">hardback</subfield>
    </datafield>
    <datafield tag="020" ind1=" " ind2=" ">
      <subfield code="a">9780000000019</subfield>
    </datafield>
    <datafield tag="040" ind1=" " ind2=" ">
      <subfield code="a">XxEx</subfield>
      <subfield code="b">eng</subfield>
      <subfield code="e">rda</subfield>
    </datafield>
    <datafield tag="082" ind1="0" ind2="4">
      <subfield code="a">634.11</subfield>
    </datafield>
    <datafield tag="100" ind1="1" ind2=" ">
      <subfield code="a">Marsh, Edith,</subfield>
      <subfield code="d">1961-</subfield>
    </datafield>
    <datafield tag="245" ind1="1" ind2="4">
      <subfield code="a">The small orchard :</subfield>
      <subfield code="b">a guide /</subfield>
      <subfield code="c">Edith Marsh.</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="4">
      <subfield code="c">©2018</subfield>
    </datafield>
    <datafield tag="264" ind1=" " ind2="1">
      <subfield code="a">Leeds :</subfield>
      <subfield code="b">Example Press,</subfield>
      <subfield code="c">2019.</subfield>
    </datafield>
    <datafield tag="300" ind1=" " ind2=" ">
      <subfield code="a">212 pages ;</subfield>
      <subfield code="c">24 cm</subfield>
    </datafield>
    <datafield tag="504" ind1=" " ind2=" ">
      <subfield code="a">Includes bibliographical references and index.</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">Apples</subfield>
      <subfield code="z">England.</subfield>
      <subfield code="0">(Ex)17</subfield>
    </datafield>
    <datafield tag="650" ind1=" " ind2="0">
      <subfield code="a">Pruning.</subfield>
    </datafield>
    <datafield tag="700" ind1="1" ind2=" ">
      <subfield code="a">Reed, Tom,</subfield>
      <subfield code="e">illustrator.</subfield>
    </datafield>
  </record>
  <record>
    <leader>00210nas a2200085 a 4500</leader>
    <controlfield tag="001">000421</controlfield>
    <controlfield tag="008">850101c19uu9999fr qr p       0   a0fre  </controlfield>
    <datafield tag="022" ind1=" " ind2=" ">
      <subfield code="a">0000-0019</subfield>
    </datafield>
    <datafield tag="245" ind1="0" ind2="0">
      <subfield code="a">Cahiers du verger.</subfield>
    </datafield>
    <datafield tag="856" ind1="4" ind2="0">
      <subfield code="u">https://example.org/cahiers</subfield>
    </datafield>
  </record>
</collection>

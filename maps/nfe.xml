<?xml version="1.0" encoding="UTF-8"?>
<nfeProc xmlns="http://www.portalfiscal.inf.br/nfe" versao="4.00">
  <NFe><infNFe Id="NFe35260300000000000191550010000000011000000010" versao="4.00">
    <ide>
      <mod>55</mod><serie>1</serie><nNF>1</nNF><dhEmi>2026-03-02T22:30:00-03:00</dhEmi>
      <tpNF>1</tpNF><tpAmb>1</tpAmb><finNFe>1</finNFe>
    </ide>
    <emit><CNPJ>00000000000191</CNPJ><xNome>Olaria Azul</xNome></emit>
    <dest><CNPJ>00000000000272</CNPJ><xNome>Loja Verde</xNome></dest>
    <det nItem="1">
      <prod>
        <cProd>V1</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>200.00</vUnCom><vProd>200.00</vProd><vDesc>20.00</vDesc><indTot>1</indTot>
      </prod>
      <imposto><ICMS><ICMS00><CST>00</CST><vBC>180.00</vBC><pICMS>18.00</pICMS><vICMS>32.40</vICMS></ICMS00></ICMS></imposto>
    </det>
    <det nItem="2">
      <prod>
        <cProd>V2</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>50.00</vUnCom><vProd>50.00</vProd><indTot>1</indTot>
      </prod>
    </det>
    <det nItem="3">
      <prod>
        <cProd>V3</cProd><cEAN>SEM GTIN</cEAN><xProd>Vaso</xProd><NCM>69139000</NCM><CFOP>5102</CFOP>
        <uCom>UN</uCom><qCom>1.0000</qCom><vUnCom>5.00</vUnCom><vProd>5.00</vProd><indTot>0</indTot>
      </prod>
    </det>
    <total><ICMSTot><vProd>250.00</vProd><vDesc>20.00</vDesc><vICMS>32.40</vICMS><vNF>230.00</vNF></ICMSTot></total>
    <cobr><dup><nDup>001</nDup><dVenc>2026-04-01</dVenc><vDup>230.00</vDup></dup></cobr>
    <pag><detPag><tPag>15</tPag><vPag>230.00</vPag></detPag></pag>
  </infNFe></NFe>
  <protNFe><infProt><chNFe>35260300000000000191550010000000011000000010</chNFe><nProt>135260000000001</nProt><cStat>100</cStat></infProt></protNFe>
</nfeProc>
